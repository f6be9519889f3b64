// One table. Each view gives its body, a line above the foot, the main button and its menu.
// `state` and `other` stand in for the table's state and the menu's button.

import { ask, button, choose, h } from "./dom.js";
import * as drafts from "./drafts.js";
import { effectOf, money, resultTable } from "./effect.js";
import { mainButton, submit } from "./outbox.js";
import { bustQuestion, chipsQuestion, handPad, placesPad, scoresPad } from "./pads.js";
import { CALLS, pickPerson, seat, standUp } from "./people.js";
import { store } from "./store.js";

const MODES = { places: ["着順", placesPad], scores: ["点数", scoresPad], hand: ["1局", handPad] };
const firstDealers = {};

function onGame(table, words, action, draft) {
  const { id, step } = table.game;
  submit(words, { ...action, game: id, step: draft?.step ?? step }, { table: table.name, draft: draft && id });
}

function gameMenu(table) {
  const { game } = table;
  async function cancel() {
    const sure = await ask("開始を取り消しますか？", (answer) => button("取り消す", () => answer(true), { kind: "danger" }));
    if (sure) onGame(table, "開始の取消", { do: "cancel" });
  }
  return [
    drafts.draftOf(game).touched && ["入力中の内容を消す", () => drafts.discard(game)],
    game.may_stop && ["親がやめる", () => onGame(table, "親のやめ", { do: "record", event: { type: "stop" } })],
    game.may_undo && ["元に戻す", () => onGame(table, `「${game.latest}」を元に戻す`, { do: "undo" })],
    game.may_cancel && ["開始を取り消す", cancel],
  ].filter(Boolean);
}

async function commit(table, draft, event) {
  if (draft.refusal && draft.mode === "hand") {
    const choices = [["同じ局なので、入力を消す", "same"], ["別の局として記録する", "other"]];
    const which = await choose(`記録済み：${table.game.latest}`, choices);
    if (which !== "other") return which && drafts.discard(table.game);
  }
  if (draft.amends) onGame(table, "精算の訂正", { do: "amend", final: event, reason: "入力ミス" }, draft);
  else if (event.type === "final") onGame(table, "精算", { do: "settle", final: event }, draft);
  else onGame(table, `${draft.hand}の入力`, { do: "record", event }, draft);
}

// It stays in sight once the table has gone on, as the clerk may still be collecting.
function lastTaken(table) {
  const taken = store.taken[table.name];
  const isTheirs = taken?.cash.some(([_name, _shown, _yen, id]) => table.chairs.some((person) => person && person.id === id));
  return isTheirs && taken.game !== table.game?.id && money("この端末で前回精算した現金", taken.cash);
}

function toCollect(result) {
  if (!result?.changes) return money("いただく現金", result?.collect);
  return money("料金の差額（フロントで精算）", result.changes) ?? h("p", "料金は変わりません");
}

function entering(table) {
  const { game } = table;
  const draft = drafts.draftOf(game);
  const { event, missing } = drafts.entryOf(draft, game.pad);
  const effect = event && effectOf(game, event, Boolean(draft.amends));
  const tab = ([mode, [text]]) =>
    !(draft.amends && mode === "hand") && button(text, () => drafts.chooseMode(game, mode), { chosen: mode === draft.mode });
  const edit = (change) => drafts.edit(table, change);
  const isHand = draft.mode === "hand";
  const aboutChips = chipsQuestion(game, draft, edit);
  const overtaken = draft.step !== null && draft.step !== game.step;
  const mayStop = game.may_stop && !draft.touched && "親はやめを選べます（操作 → 親がやめる）";
  const unpriced = !isHand && store.link !== "up" && "金額は、つながってから表示します";
  const words = [...(isHand ? (effect?.words ?? []) : []), isHand && effect?.result && "→ 終局"].filter(Boolean).join("　");
  return {
    body: [
      h(".line.even.tabs", Object.entries(MODES).map(tab)),
      MODES[draft.mode][1](game, draft, edit, effect),
      !isHand && effect?.result && resultTable(effect.result),
      isHand && game.latest && h("p.faint", `前回：${game.latest}`),
      !effect && lastTaken(table),
    ],
    line: [
      aboutChips || (overtaken && h("p.warning", `入力中に、ほかの端末で変更がありました。${game.latest}`)),
      bustQuestion(game, draft, edit),
      h(
        !isHand && drafts.showsChips(draft) ? ".steady" : "",
        effect?.error
          ? h("p.error", effect.error.message)
          : (!isHand && toCollect(effect?.result)) || h("p", mayStop || missing || words || unpriced),
      ),
    ],
    main: mainButton(draft.amends ? "訂正する" : isHand ? "確定" : "精算する", () => commit(table, draft, event), !effect || effect.error || aboutChips),
    menu: gameMenu(table),
    ...(draft.amends && { state: "訂正中", other: button("やめる", () => drafts.discard(game)) }),
  };
}

function ended(table) {
  const { result, latest } = table.game;
  return {
    body: [h("p.faint", latest), resultTable(result)],
    line: money("いただく現金", result.collect),
    main: mainButton("精算する", () => onGame(table, "精算", { do: "settle" })),
    menu: gameMenu(table),
  };
}

function settled(table) {
  const { game } = table;
  const print = () => submit(`${table.name} 精算票の送信`, { game: game.id }, { path: "/api/print" });
  const own = store.taken[table.name];
  const taken = own?.game === game.id && own.cash;
  return [
    resultTable(game.result),
    taken?.length ? money("いただく現金", [...taken, ...game.result.tickets]) : money("このゲームの料金", game.result.fees),
    h(".line.even", button("精算票を印刷", print), game.final && button("精算を訂正", () => drafts.beginAmending(table))),
    !game.final && h("p.faint", "1局ずつ入力したゲームの訂正は、フロントで行います"),
  ];
}

function between(table) {
  const { name, game, mark } = table;
  const dealer = (firstDealers[name + mark] ?? table.first_dealer) % table.chairs.length;

  async function fill(chair) {
    const person = await pickPerson(`${name}に着席`);
    if (person) seat(table, person, chair);
  }

  async function start() {
    const called = table.chairs.filter((person) => person.call === "last");
    if (game && called.length) {
      const choices = [...called.map((person) => [`${person.name} 席を立つ`, person]), ["全員このまま続ける", "stay"]];
      const leaves = await choose("ラスハンの方がいます", choices);
      if (leaves !== "stay") return leaves && standUp(table, leaves);
    }
    const players = table.chairs.map(({ id }) => ({ id }));
    const action = game ? { do: "play-on" } : { do: "start", profile: table.rule_set, players, first_dealer: dealer };
    submit("ゲーム開始", { ...action, table: name, seen: mark }, { table: name });
  }

  const chairLine = (person, chair) => {
    if (!person) return button("＋ 着席", () => fill(chair), { kind: "vacant", label: `席${chair + 1}` });
    const deal = () => ((firstDealers[name + mark] = chair), store.redraw());
    return h(
      ".line.card",
      h("b.name", person.name),
      h("small.flag", CALLS[person.call] ?? (person.marked ? "要確認" : "")),
      !game && button("起家", deal, { kind: "mark", chosen: chair === dealer, label: `${person.name} 起家` }),
    );
  };
  const leaving = table.chairs.filter((person) => person?.call).map((person) => `${person.name} ${CALLS[person.call]}`);
  const isFull = table.chairs.length > 0 && table.chairs.every(Boolean);
  const chairs = table.free ? button("＋ 着席", () => fill(), { kind: "vacant" }) : table.chairs.map(chairLine);
  return {
    body: [game?.status === "settled" && settled(table), !(game && isFull) && chairs, lastTaken(table)],
    line: [table.reserved && h("p.warning", table.reserved), leaving.length > 0 && h("p.warning", leaving.join("・")), isFull && money("開始時にいただく現金", table.to_start)],
    main: mainButton(game ? "次のゲーム" : "ゲーム開始", start, !isFull),
    menu: [],
  };
}

export function tableView(table) {
  const { game, renter } = table;
  if (renter) return { body: h("p.card", `${renter.name}　${table.time}`), line: h("p", "セットの会計はフロントで行います"), menu: [] };
  if (game?.status === "settled" && store.drafts[game.id]?.amends) return entering(table);
  if (table.between) return between(table);
  return game.finished ? ended(table) : entering(table);
}
