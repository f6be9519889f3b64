// An entry while it is tapped in, and the event that it makes. All scoring is the desk's.

import { changed, store } from "./store.js";
import { isAmbiguous, potText, potUnit, scoreTexts, scoreUnits } from "./units.js";

const bySeat = (game) => [...game.seats].sort((one, other) => one.seat - other.seat);
const runningChips = (game) => bySeat(game).map((seat) => seat.chips);

function blank(game) {
  return {
    mode: game.has_hands ? "hand" : store.floor.entry === "scores" ? "scores" : "places",
    step: null,
    order: [],
    scores: game.seats.map(() => ""),
    pot: potText(game.pot, game.pad.unit),
    field: game.seats[0].seat,
    chips: runningChips(game),
    running: runningChips(game),
    yakitori: [...game.winless],
    winless: game.winless,
    bustedBy: null,
    draw: false,
    tenpai: [],
    riichi: [],
    open: [],
    wareme: null,
    loser: null,
    wins: [],
  };
}

// Until its first tap a draft follows the game, keeping only the chosen tab. Its chips, pot and
// yakitori follow the hands that others enter until they are set here; a win always ends a yakitori.
export function draftOf(game) {
  const kept = store.drafts[game.id];
  if (!kept?.touched) return { ...blank(game), ...kept };
  const { chips, running, pot, yakitori, winless } = blank(game);
  const hasWonSince = (seat) => kept.winless?.includes(seat) && !winless.includes(seat);
  if (!kept.hasOwnChips) Object.assign(kept, { chips, running });
  if (!kept.hasOwnPot) kept.pot = pot;
  kept.yakitori = kept.hasOwnYakitori ? kept.yakitori.filter((seat) => !hasWonSince(seat)) : yakitori;
  return Object.assign(kept, { winless });
}

// By seat, what others' hands have moved since the chips were set here.
export function chipsPassedBy(game, draft) {
  return draft.amends ? [] : runningChips(game).map((count, seat) => count - (draft.running?.[seat] ?? count));
}

export function chooseMode(game, mode) {
  store.drafts[game.id] = { ...store.drafts[game.id], mode };
  changed();
}

export function edit(table, change) {
  const draft = draftOf(table.game);
  if (!draft.touched) {
    const { step, has_hands, pad } = table.game;
    const names = bySeat(table.game).map((seat) => seat.name);
    Object.assign(draft, { touched: true, step, table: table.name, hand: has_hands ? table.state : "1局", names, total: pad.total, unit: pad.unit });
  }
  change(draft);
  store.drafts[table.game.id] = draft;
  changed();
}

export function discard(game) {
  delete store.drafts[game.id];
  changed();
}

// Scores start as they were; places are tapped afresh.
export function beginAmending(table) {
  const { final, pad } = table.game;
  const { scores, chips, yakitori = [], time } = final;
  edit(table, (draft) => {
    Object.assign(draft, { amends: true, mode: scores ? "scores" : "places", time });
    if (scores) draft.scores = scoreTexts(scores, pad.unit);
    if (asksYakitori(draft, pad)) Object.assign(draft, { yakitori, hasOwnYakitori: true });
    if (chips) Object.assign(draft, { chips: [...chips], hasOwnChips: true });
  });
}

export function toggled(seats, seat) {
  return seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat];
}

// The last place follows by itself; a second tap takes a place back.
export function tapPlace(draft, seat) {
  const players = draft.scores.length;
  if (draft.order.includes(seat)) {
    draft.order.length = Math.min(draft.order.indexOf(seat), players - 2);
  } else if (draft.order.push(seat) === players - 1) {
    draft.order.push(draft.scores.findIndex((_text, other) => !draft.order.includes(other)));
  }
}

export function tapPlayer(draft, seat) {
  const win = draft.wins.at(-1);
  if (draft.draw) draft.tenpai = toggled(draft.tenpai, seat);
  else if (win?.seat === null) win.seat = seat;
  else if (win && draft.loser === null) draft.loser = seat;
  else Object.assign(draft, { wins: [{ ...win, seat }], loser: null });
}

const typedNumber = (text) => (/\d/.test(text) ? Number(text) : null);

export function unitsOf(draft, pad) {
  return scoreUnits(draft.scores.map(typedNumber), pad.total - potOf(draft, pad), pad.unit);
}

export function potOf(draft, pad) {
  const typed = typedNumber(draft.pot) ?? 0;
  return typed * potUnit(typed, pad.unit);
}

// By seat, in points. The one score not typed is what is left.
export function scoresOf(draft, pad) {
  const numbers = draft.scores.map(typedNumber);
  const units = unitsOf(draft, pad);
  const typed = numbers.map((score, seat) => (score === null ? null : score * units[seat]));
  if (typed.filter((score) => score === null).length !== 1 || isAmbiguous(numbers, units)) return typed;
  const left = typed.reduce((sum, score) => sum - score, pad.total - potOf(draft, pad));
  return typed.map((score) => score ?? left);
}

// Who could have caused a bust, where a prize depends on it.
export function bustersOf(draft, pad) {
  const scores = scoresOf(draft, pad);
  if (draft.mode !== "scores" || pad.bust_below === null || scores.includes(null)) return [];
  const standing = scores.flatMap((score, seat) => (score < pad.bust_below ? [] : [seat]));
  return standing.length < scores.length && standing.length > 1 ? standing : [];
}

export function showsChips(draft) {
  return draft.showsChips || draft.chips.some(Boolean);
}

export function asksYakitori(draft, pad) {
  return pad.yakitori && (draft.mode === "scores" || pad.places_give_points);
}

function result(draft, pad) {
  const event = { type: "final", chips: draft.chips, time: Boolean(draft.time) };
  if (asksYakitori(draft, pad)) event.yakitori = draft.yakitori;
  if (draft.mode === "places") {
    const isWhole = draft.order.length === draft.scores.length;
    return isWhole ? { event: { ...event, order: draft.order } } : { missing: "トップから順にタップしてください" };
  }
  const scores = scoresOf(draft, pad);
  const busters = bustersOf(draft, pad);
  if (scores.includes(null)) return { missing: `全員の点数を入れてください（${pad.unit === 1000 ? "58,000点は 58" : "32,400点は 324"}）` };
  if (busters.length && !busters.includes(draft.bustedBy)) return { missing: "飛ばした人を選んでください" };
  return { event: { ...event, scores, pot: potOf(draft, pad), busted_by: busters.length ? draft.bustedBy : null } };
}

export function needsFu(win, pad) {
  return pad.fu.length > 0 && win?.han < pad.fu_below;
}

function hand(draft, pad) {
  const stakes = { riichi: draft.riichi, open_riichi: draft.open, wareme: draft.wareme };
  const win = draft.wins.at(-1);
  if (draft.draw) return { event: { type: "draw", ...stakes, tenpai: [...new Set([...draft.tenpai, ...draft.riichi])] } };
  if (!win || win.seat === null) return { missing: "アガった人をタップしてください" };
  if (draft.loser === null) return { missing: "放銃した人をタップ（ツモは同じ人）" };
  if (!win.han && !win.yakuman) return { missing: "翻を選んでください" };
  if (needsFu(win, pad) && !win.fu) return { missing: "符を選んでください" };
  if (pad.wareme && draft.wareme === null) return { missing: "割れ目の人を選んでください" };
  const how = draft.loser === draft.wins[0].seat ? { type: "tsumo" } : { type: "ron", loser: draft.loser };
  return { event: { ...how, ...stakes, wins: draft.wins } };
}

// Either { event } or { missing }.
export function entryOf(draft, pad) {
  return draft.mode === "hand" ? hand(draft, pad) : result(draft, pad);
}

// What had been tapped in, for the clerk to hold against what someone else booked.
export function wordsOf(draft) {
  const { names = [] } = draft;
  const units = unitsOf(draft, { total: draft.total, unit: draft.unit ?? 100 });
  const figures = {
    places: draft.order.map((seat, place) => `${place + 1}着 ${names[seat]}`),
    scores: draft.scores.map((text, seat) => typedNumber(text) !== null && `${names[seat]} ${text * units[seat]}`),
    hand: [],
  };
  const chips = draft.chips.map((count, seat) => draft.hasOwnChips && count && `祝儀 ${names[seat]} ${count}`);
  return [...figures[draft.mode], ...chips].filter(Boolean).join("・");
}
