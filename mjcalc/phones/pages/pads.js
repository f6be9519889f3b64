// The three ways to enter: places, scores, and one hand. Each has a card for each player.
// `entry` holds the game, its draft, `edit`, the desk's `effect`, and `pay` for a chair's button.

import { badges, button, h, signed, stepper } from "./dom.js";
import * as drafts from "./drafts.js";
import { marksOf } from "./money.js";
import { zeros } from "./units.js";

export function playerCard(seat, { figure, note, tapped, chosen, repeats }, ...foot) {
  const content = [
    h("span.who", seat.wind && h(seat.dealer ? "i.wind.dealer" : "i.wind", seat.wind), h("span.name", seat.name)),
    h("span.marks", badges(marksOf(seat)), seat.games && h("small", seat.games)),
    (figure !== undefined || note) && h("span.figure", h("small", note), h("b", figure)),
  ];
  const face = tapped ? button(content, tapped, { kind: "player", chosen, repeats, label: seat.name }) : h(".player", content);
  return h(".seat", face, foot.flat().some(Boolean) && h(".line", foot));
}

function yakitori({ game, draft, edit }, chair) {
  const toggle = () => edit((own) => Object.assign(own, { yakitori: drafts.toggled(own.yakitori, chair), hasOwnYakitori: true }));
  const looks = { kind: "mark", chosen: draft.yakitori.includes(chair), label: `${game.seats[chair].name} 焼き鳥` };
  return drafts.asksYakitori(draft, game.pad) && button("焼鳥", toggle, looks);
}

function chips({ game, draft, edit }) {
  const show = () => (edit((own) => (own.showsChips = true)), document.querySelector(".chips")?.scrollIntoView({ block: "center" }));
  if (!drafts.showsChips(draft)) return button("祝儀を入れる", show, { kind: "quiet" });
  const add = (chair) => (by) => edit((own) => ((own.chips[chair] += by), (own.hasOwnChips = true)));
  const line = ({ name }, chair) => h(".line", h("span.name", `祝儀 ${name}`), stepper(`祝儀 ${name}`, signed(draft.chips[chair]), add(chair)));
  return h(".card.chips", game.chips_warning && h("p.warning.added", game.chips_warning), game.seats.map(line));
}

export function placesPad(entry) {
  const { game, draft, edit, pay } = entry;
  const card = (seat, chair) => {
    const place = draft.order.indexOf(chair) + 1;
    const tapped = () => edit((own) => drafts.tapPlace(own, chair));
    return playerCard(seat, { figure: place ? `${place}着` : "", tapped, chosen: place > 0 }, yakitori(entry, chair), pay(chair));
  };
  return [h(".seats", game.seats.map(card)), chips(entry)];
}

function press(draft, key) {
  const whole = draft.field === "pot" ? draft.pot : draft.scores[draft.field];
  const text = draft.fresh && key !== "±" ? "" : whole;
  draft.fresh = key === "次";
  if (key === "次") return (draft.field = draft.field === "pot" ? 0 : (draft.field + 1) % draft.scores.length);
  let typed = text.length < 7 ? text + key : text;
  if (key === "←") typed = whole.slice(0, -1);
  if (key === "±") typed = text.startsWith("-") ? text.slice(1) : `-${text}`;
  if (draft.field === "pot") Object.assign(draft, { pot: typed.replace("-", ""), hasOwnPot: true });
  else draft.scores[draft.field] = typed;
}

export function scoresPad(entry) {
  const { game, draft, edit, effect, pay } = entry;
  const scores = drafts.scoresOf(draft, game.pad);
  const units = drafts.unitsOf(draft, game.pad);
  const select = (field) => () => edit((own) => Object.assign(own, { field, fresh: true }));
  const card = (seat, chair) => {
    const typed = draft.scores[chair].replace("-", "−");
    const left = scores[chair] === null ? zeros(units[chair]) : `残り ${signed(scores[chair]).replace("+", "")}`;
    const figure = [typed, h("span.faint", typed ? zeros(units[chair]) : left)];
    const face = { figure, note: effect?.result?.places[chair], tapped: select(chair), chosen: draft.field === chair };
    return playerCard(seat, face, yakitori(entry, chair), pay(chair));
  };
  const key = (text) => button(text, () => edit((own) => press(own, text)), { repeats: /[\d←]/.test(text) });
  const pot = button(draft.pot ? `供託 ${drafts.potOf(draft, game.pad)}` : "供託", select("pot"), {
    kind: Number(draft.pot) ? "mark.pot" : "mark",
    chosen: draft.field === "pot",
  });
  return [h(".seats", game.seats.map(card)), h(".keys", [..."7890←456±次123"].map(key), pot), chips(entry)];
}

// The typed chips may or may not hold those of a hand that came meanwhile: only the clerk knows.
export function chipsQuestion({ game, draft, edit }) {
  const moved = drafts.chipsPassedBy(game, draft);
  if (draft.mode === "hand" || !moved.some(Boolean)) return null;
  const answer = (times) => () =>
    edit((own) => {
      moved.forEach((count, chair) => ((own.chips[chair] += times * count), (own.running[chair] += count)));
      own.step = game.step; // a refusal would name the same chips, and invite adding them again
    });
  const each = game.seats.flatMap(({ name }, chair) => (moved[chair] ? [`${name} ${signed(moved[chair])}`] : []));
  return [
    h("p.warning", `入力中に祝儀が動きました：${each.join("・")}\n${game.latest}`),
    h(".line.even", button("祝儀に足す", answer(1)), button("もう含めてある", answer(0))),
  ];
}

// It comes and goes while scores are typed, so it stands in the foot and moves no key.
export function bustQuestion({ game, draft, edit }) {
  const buster = (chair) => {
    const { name } = game.seats[chair];
    return button(name, () => edit((own) => (own.bustedBy = chair)), { chosen: draft.bustedBy === chair, label: `飛ばした人 ${name}` });
  };
  const busters = drafts.bustersOf(draft, game.pad);
  return busters.length > 0 && h(".line.even", h("small", "飛ばした人"), busters.map(buster));
}

// The desk's refusal, and beside it what organisers do if a slip does not add up.
export function refusalLine({ game, effect, edit }) {
  const { error, mending } = effect;
  const offer = mending && button(mending.offer, () => edit((own) => drafts.mend(own, mending, game.pad)));
  return h(".line", h("p.error", error.message), offer);
}

function toggleRiichi(draft, chair, pad) {
  if (!draft.riichi.includes(chair)) draft.riichi.push(chair);
  else if (pad.open_riichi && !draft.open.includes(chair)) draft.open.push(chair);
  else for (const key of ["riichi", "open"]) draft[key] = draft[key].filter((each) => each !== chair);
}

function roleOf(draft, chair) {
  if (draft.draw) return [...draft.tenpai, ...draft.riichi].includes(chair) ? "テンパイ" : "";
  if (!draft.wins.some((win) => win.chair === chair)) return draft.loser === chair ? "放銃" : "";
  return draft.loser === null ? "アガリ" : draft.loser === chair ? "ツモ" : "ロン";
}

function valuePad({ game, draft, edit }) {
  const { pad } = game;
  const win = draft.draw ? undefined : draft.wins.at(-1);
  const set = (value) => () => edit((own) => Object.assign(own.wins.at(-1), value));
  const han = ([count, text]) =>
    button(text, set({ han: count, fu: undefined, yakuman: undefined }), { chosen: win?.han === count, disabled: !win });
  const times = win?.yakuman ?? 0;
  const yakuman = button(times > 1 ? `役満×${times}` : "役満", set({ han: undefined, fu: undefined, yakuman: (times % 3) + 1 }), {
    chosen: times > 0,
    disabled: !win,
  });
  const fu = (count) => button(count, set({ fu: count }), { chosen: win.fu === count, label: `${count}符` });
  const addChips = (by) => win && set({ chips: Math.max(0, (win.chips ?? 0) + by) })();
  const isRon = win && draft.loser !== null && draft.loser !== draft.wins[0].chair;
  const mayAdd = isRon && drafts.entryOf(draft, game).event && draft.wins.length < game.seats.length - 1;
  return [
    h(
      ".line.wraps",
      button("流局", () => edit((own) => (own.draw = !own.draw)), { kind: "quiet", chosen: draft.draw }),
      stepper("祝儀", `祝儀 ${win?.chips ?? 0}`, addChips),
      win && draft.wins.length > 1 && button("ダブロン取消", () => edit((own) => own.wins.pop()), { kind: "mark" }),
      mayAdd && button("ダブロン", () => edit((own) => own.wins.push({ chair: null })), { kind: "mark" }),
    ),
    h(".choices", pad.han.map(han), yakuman),
    drafts.needsFu(win, pad) && h(".choices.six", pad.fu.map(fu)),
  ];
}

export function handPad(entry) {
  const { game, draft, edit, effect } = entry;
  const card = (seat, chair) => {
    const role = roleOf(draft, chair);
    const tapped = () => edit((own) => drafts.tapPlayer(own, chair));
    return playerCard(
      seat,
      // A tsumo is two taps on the winner.
      { figure: effect?.deltas?.[chair] || seat.score, note: role, tapped, chosen: Boolean(role), repeats: !draft.draw },
      button(draft.open.includes(chair) ? "オープン" : "リーチ", () => edit((own) => toggleRiichi(own, chair, game.pad)), {
        kind: "mark.grows",
        chosen: draft.riichi.includes(chair),
        label: `${seat.name} リーチ`,
      }),
      game.pad.wareme &&
        button("割れ", () => edit((own) => (own.wareme = chair)), { kind: "mark.grows", chosen: draft.wareme === chair, label: `${seat.name} 割れ目` }),
    );
  };
  const held = game.seats.filter((seat) => seat.chips).map((seat) => `${seat.name} ${signed(seat.chips)}`);
  return [h(".seats", game.seats.map(card)), valuePad(entry), held.length > 0 && h("p.faint", `祝儀の累計：${held.join("・")}`)];
}
