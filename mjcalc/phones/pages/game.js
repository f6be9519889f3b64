// A table's game: entering it, settling it, and correcting it.
// Each view gives its body, a line above the foot, the main button and its menu.
// `state` and `other` stand in for the table's state and the menu's button.

import { ask, button, choose, h } from "./dom.js";
import * as drafts from "./drafts.js";
import { asked } from "./link.js";
import { changesPanel, moneyOf, paidPanel, payButton, takes, wayName, waysAt } from "./money.js";
import { forgetRefusalsOf, isWaiting, mainButton, submit, work } from "./outbox.js";
import { bustQuestion, chipsQuestion, handPad, placesPad, playerCard, refusalLine, scoresPad } from "./pads.js";
import { isCurrent, saved, store } from "./store.js";

const MODES = { places: ["着順", placesPad], scores: ["点数", scoresPad], hand: ["1局", handPad] };
const UNPRICED = "金額は、つながってから表示します";

export function resultTable(result) {
  const line = (tag, cells) => h("tr", cells.map((cell) => h(tag, cell)));
  const rows = [line("th", ["", "", "点数", "成績", "祝儀"]), result.rows.map((row) => line("td", row))];
  return [h("table.result.card", rows), result.added_chips.map((words) => h("p.warning.added", words))];
}

function onGame(table, words, action, draft, about) {
  const { id, step } = table.game;
  const typed = draft && { draft: id, typed: drafts.wordsOf(draft) };
  submit(words, { ...action, game: id, step: draft?.step ?? step }, { table: table.name, holdsTable: true, ...typed, ...about });
}

function discard(game) {
  saved.drafts.remove(game.id);
  forgetRefusalsOf(game.id);
  store.redraw();
}

function gameMenu(table) {
  const { game } = table;
  async function cancel() {
    const sure = await ask("開始を取り消しますか？", (answer) => button("取り消す", () => answer(true), { kind: "danger" }));
    if (sure) onGame(table, "開始の取消", { do: "cancel" });
  }
  const choices = [
    drafts.draftOf(game).touched && ["入力中の内容を消す", () => discard(game)],
    game.may_stop && ["親がやめる", () => onGame(table, "親のやめ", { do: "record", event: { type: "stop" } })],
    game.may_undo && ["元に戻す", () => onGame(table, `「${game.latest}」を元に戻す`, { do: "undo" })],
    game.may_cancel && ["開始を取り消す", cancel],
  ];
  return choices.filter(Boolean);
}

// The buttons for each chair's way to pay, and the settlement that books them.
function paying(table, fees) {
  const { game } = table;
  const ways = waysAt(table, game.seats);
  return {
    pay: (chair) => game.has_fees && payButton(table, chair, game.seats[chair].payer, ways[chair], fees?.[chair]),
    settle(final, draft) {
      const paying = game.seats.flatMap(({ payer }, chair) => (ways[chair] === "cash" ? [] : [`${payer} ${wayName(ways[chair])}`]));
      const about = { takes: takes(fees, ways), paying: paying.join("・") };
      onGame(table, "精算", { do: "settle", final, paid: drafts.bySeat(game, ways) }, draft, about);
    },
  };
}

async function recordHand(table, draft, event) {
  if (draft.wasRefused) {
    const choices = [["同じ局なので、入力を消す", "same"], ["別の局として記録する", "other"]];
    const which = await choose(`記録済み：${table.game.latest}`, choices);
    if (which !== "other") return which && discard(table.game);
  }
  onGame(table, `${draft.hand}の入力`, { do: "record", event }, draft);
}

// It stays in sight once the table has gone on, as the clerk may still be collecting.
function justPaid(game, draft) {
  return game.may_cancel && !draft.touched && ["previous", "start"].map((stage) => paidPanel(moneyOf({ game: game.id, stage })));
}

function totalWords({ game, draft, effect }) {
  if (draft.mode !== "scores") return null;
  if (game.has_slip && draft.scores.includes("")) return "最後の1人も入れると、記録用紙の合計を確かめます";
  return effect?.result?.total_note && h("span.warning", effect.result.total_note);
}

// Without the desk, a wrong total would show only once the players have gone.
function offlineWords({ pad }, event) {
  const total = event?.scores?.reduce((sum, score) => sum + score, event.pot + (event.short ?? 0)) ?? pad.total;
  return total === pad.total ? UNPRICED : h("span.error", `合計が ${total.toLocaleString("ja")} 点です。点数を確かめてください`);
}

export function entering(table) {
  const { game } = table;
  const draft = drafts.draftOf(game);
  const amends = Boolean(draft.amends);
  const { event, missing } = drafts.entryOf(draft, game);
  const effect = event && asked("/api/effect", { game: game.id, event, amends });
  const { pay, settle } = paying(table, effect?.fees);
  const entry = { game, draft, effect, edit: (change) => drafts.edit(table, change), pay: amends ? () => null : pay };
  const tab = ([mode, [text]]) => !(amends && mode === "hand") && button(text, () => drafts.chooseMode(game, mode), { chosen: mode === draft.mode });
  const isHand = draft.mode === "hand";
  const aboutChips = chipsQuestion(entry);
  const isOvertaken = draft.step !== null && draft.step !== game.step && !isWaiting(table.name);
  const mayStop = game.may_stop && !draft.touched && "親はやめを選べます（操作 → 親がやめる）";
  const aboutTotal = totalWords(entry);
  const words = isHand ? [...(effect?.words ?? []), effect?.result && "→ 終局"].filter(Boolean).join("　") : isCurrent() ? aboutTotal : offlineWords(game, event);
  const amend = () => onGame(table, "精算の訂正", { do: "amend", final: event, reason: "入力ミス" }, draft);
  const [text, commit] = amends ? ["訂正する", amend] : isHand ? ["確定", () => recordHand(table, draft, event)] : ["精算する", () => settle(event, draft)];
  return {
    body: [
      h(".line.even.tabs", Object.entries(MODES).map(tab)),
      MODES[draft.mode][1](entry),
      !isHand && effect?.result && resultTable(effect.result),
      isHand && game.latest && h("p.faint", `前回：${game.latest}`),
      justPaid(game, draft),
    ],
    line: [
      aboutChips || (isOvertaken && h("p.warning", `入力中に、ほかの端末で変更がありました。${game.latest}`)),
      bustQuestion(entry),
      effect?.error ? refusalLine(entry) : effect?.changes ? [aboutTotal && h("p", aboutTotal), changesPanel(effect.changes)] : h("p", mayStop || missing || words),
    ],
    main: mainButton(text, commit, !effect || effect.error || aboutChips),
    menu: gameMenu(table),
    ...(amends && { state: "訂正中", other: button("やめる", () => discard(game)) }),
  };
}

export function ended(table) {
  const { game } = table;
  const effect = asked("/api/effect", { game: game.id });
  const { pay, settle } = paying(table, effect?.fees);
  return {
    body: [h("p.faint", game.latest), resultTable(game.result), h(".seats", game.seats.map((seat, chair) => playerCard(seat, {}, pay(chair))))],
    line: !isCurrent() && h("p", UNPRICED),
    main: mainButton("精算する", () => settle(), !effect),
    menu: gameMenu(table),
  };
}

export function settled(table) {
  const { game } = table;
  const print = () => submit("精算票の印刷", { game: game.id }, { table: table.name, path: "/api/print" });
  const isShownAbove = work().some(({ money, draft }) => (money ? money.game === game.id && money.stage === "settlement" : draft === game.id));
  return [
    resultTable(game.result),
    game.result.total_note && h("p.warning", game.result.total_note),
    !isShownAbove && paidPanel(moneyOf({ game: game.id, stage: "settlement" })),
    h(".line.even", button("精算票を印刷", print), game.final && button("精算を訂正", () => drafts.beginAmending(table))),
    !game.final && h("p.faint", "1局ずつ入力したゲームの訂正は、フロントで行います"),
  ];
}
