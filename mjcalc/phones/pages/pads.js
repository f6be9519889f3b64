// The three ways to enter: places, scores, and one hand.

import { button, h, signed, stepper } from "./dom.js";
import * as drafts from "./drafts.js";
import { zeros } from "./units.js";

function player(seat, figure, tapped, chosen, note = "") {
  const wind = h(seat.dealer ? "i.wind.dealer" : "i.wind", seat.wind);
  return button([wind, h("span.name", seat.name), h("small", note || seat.note), h("b", figure)], tapped, {
    kind: "player",
    chosen,
    label: seat.name,
  });
}

function yakitori({ seat, name }, draft, pad, edit) {
  const toggle = () => edit((own) => Object.assign(own, { yakitori: drafts.toggled(own.yakitori, seat), hasOwnYakitori: true }));
  const looks = { kind: "mark", chosen: draft.yakitori.includes(seat), label: `${name} 焼き鳥` };
  return drafts.asksYakitori(draft, pad) && button("焼鳥", toggle, looks);
}

function chips(game, draft, edit) {
  const show = () => (edit((own) => (own.showsChips = true)), scrollTo(0, document.body.scrollHeight));
  if (!drafts.showsChips(draft)) return button("祝儀を入れる", show, { kind: "quiet" });
  const add = (seat) => (by) => edit((own) => ((own.chips[seat] += by), (own.hasOwnChips = true)));
  const line = ({ seat, name }) =>
    h(".line", h("span.name", `祝儀 ${name}`), stepper(`祝儀 ${name}`, signed(draft.chips[seat]), add(seat)));
  return h(".card", game.chips_warning && h("p.warning.added", game.chips_warning), game.seats.map(line));
}

export function placesPad(game, draft, edit) {
  const line = (seat) => {
    const place = draft.order.indexOf(seat.seat) + 1;
    const tap = () => edit((own) => drafts.tapPlace(own, seat.seat));
    return h(".line", player(seat, place ? `${place}着` : "", tap, place > 0), yakitori(seat, draft, game.pad, edit));
  };
  return [game.seats.map(line), chips(game, draft, edit)];
}

function press(game, draft, key) {
  const fields = game.seats.map((seat) => seat.seat);
  const whole = draft.field === "pot" ? draft.pot : draft.scores[draft.field];
  const text = draft.fresh && key !== "±" ? "" : whole;
  draft.fresh = key === "次";
  if (key === "次") return (draft.field = fields[(fields.indexOf(draft.field) + 1) % fields.length]);
  let typed = text.length < 7 ? text + key : text;
  if (key === "←") typed = whole.slice(0, -1);
  if (key === "±") typed = text.startsWith("-") ? text.slice(1) : `-${text}`;
  if (draft.field === "pot") Object.assign(draft, { pot: typed.replace("-", ""), hasOwnPot: true });
  else draft.scores[draft.field] = typed;
}

export function scoresPad(game, draft, edit, effect) {
  const scores = drafts.scoresOf(draft, game.pad);
  const units = drafts.unitsOf(draft, game.pad);
  const select = (field) => () => edit((own) => Object.assign(own, { field, fresh: true }));
  const line = (seat) => {
    const typed = draft.scores[seat.seat].replace("-", "−");
    const left = scores[seat.seat] === null ? "" : h("span.faint", `残り ${signed(scores[seat.seat]).replace("+", "")}`);
    const figure = typed ? [typed, h("span.faint", zeros(units[seat.seat]))] : left;
    const field = player(seat, figure, select(seat.seat), draft.field === seat.seat, effect?.result?.places[seat.seat]);
    return h(".line.low", field, yakitori(seat, draft, game.pad, edit));
  };
  const key = (text) => button(text, () => edit((own) => press(game, own, text)));
  const pot = button(draft.pot ? `供託 ${drafts.potOf(draft, game.pad)}` : "供託", select("pot"), {
    kind: Number(draft.pot) ? "mark.pot" : "mark",
    chosen: draft.field === "pot",
  });
  return [game.seats.map(line), h(".keys", [..."789←456±123次"].map(key), key("0"), pot), chips(game, draft, edit)];
}

// The typed chips may or may not hold those of a hand that came meanwhile: only the clerk knows.
export function chipsQuestion(game, draft, edit) {
  const moved = drafts.chipsPassedBy(game, draft);
  if (draft.mode === "hand" || !moved.some(Boolean)) return null;
  const answer = (times) => () =>
    edit((own) => {
      moved.forEach((count, seat) => ((own.chips[seat] += times * count), (own.running[seat] += count)));
      own.step = game.step; // a refusal would name the same chips, and invite adding them again
    });
  const each = game.seats.filter(({ seat }) => moved[seat]).map(({ seat, name }) => `${name} ${signed(moved[seat])}`);
  return [
    h("p.warning", `入力中に祝儀が動きました：${each.join("・")}\n${game.latest}`),
    h(".line.even", button("祝儀に足す", answer(1)), button("もう含めてある", answer(0))),
  ];
}

// It comes and goes while scores are typed, so it stands in the foot and moves no key.
export function bustQuestion(game, draft, edit) {
  const busters = game.seats.filter(({ seat }) => drafts.bustersOf(draft, game.pad).includes(seat));
  const buster = ({ seat, name }) =>
    button(name, () => edit((own) => (own.bustedBy = seat)), { chosen: draft.bustedBy === seat, label: `飛ばした人 ${name}` });
  return busters.length > 0 && h(".line.even", h("small", "飛ばした人"), busters.map(buster));
}

function toggleRiichi(draft, seat, pad) {
  if (!draft.riichi.includes(seat)) draft.riichi.push(seat);
  else if (pad.open_riichi && !draft.open.includes(seat)) draft.open.push(seat);
  else for (const key of ["riichi", "open"]) draft[key] = draft[key].filter((each) => each !== seat);
}

function roleOf(draft, seat) {
  if (draft.draw) return [...draft.tenpai, ...draft.riichi].includes(seat) ? "テンパイ" : "";
  if (!draft.wins.some((win) => win.seat === seat)) return draft.loser === seat ? "放銃" : "";
  return draft.loser === null ? "アガリ" : draft.loser === seat ? "ツモ" : "ロン";
}

function valuePad(game, draft, edit) {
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
  const isRon = win && draft.loser !== null && draft.loser !== draft.wins[0].seat;
  const mayAdd = isRon && drafts.entryOf(draft, pad).event && draft.wins.length < game.seats.length - 1;
  return [
    h(
      ".line",
      button("流局", () => edit((own) => (own.draw = !own.draw)), { kind: "quiet", chosen: draft.draw }),
      stepper("祝儀", `祝儀 ${win?.chips ?? 0}`, addChips),
      mayAdd && button("ダブロン", () => edit((own) => own.wins.push({ seat: null }))),
    ),
    h(".choices", pad.han.map(han), yakuman),
    drafts.needsFu(win, pad) && h(".choices.six", pad.fu.map(fu)),
  ];
}

export function handPad(game, draft, edit, effect) {
  const line = (each) => {
    const { seat, name } = each;
    const role = roleOf(draft, seat);
    const tap = () => edit((own) => drafts.tapPlayer(own, seat));
    return h(
      ".line.low",
      player(each, effect?.deltas?.[seat] || each.score, tap, Boolean(role), role),
      button(draft.open.includes(seat) ? "オープン" : "リーチ", () => edit((own) => toggleRiichi(own, seat, game.pad)), {
        kind: "mark",
        chosen: draft.riichi.includes(seat),
        label: `${name} リーチ`,
      }),
      game.pad.wareme &&
        button("割れ", () => edit((own) => (own.wareme = seat)), { kind: "mark", chosen: draft.wareme === seat, label: `${name} 割れ目` }),
    );
  };
  const held = game.seats.filter((seat) => seat.chips).map((seat) => `${seat.name} ${signed(seat.chips)}`);
  return [game.seats.map(line), valuePad(game, draft, edit), held.length > 0 && h("p.faint", `祝儀の累計：${held.join("・")}`)];
}
