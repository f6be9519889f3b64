// An entry while it is tapped in, and the event that it makes. All scoring is the desk's.
// A draft goes by chair, since the seats change with the first dealer.

import { saved, store } from "./store.js";
import { isAmbiguous, potText, potUnit, scoreTexts, scoreUnits } from "./units.js";

const runningChips = (game) => game.seats.map((seat) => seat.chips);
const chairsOf = (game, seats) => seats.map((number) => game.seats.findIndex(({ seat }) => seat === number));
const byChair = (game, values) => game.seats.map(({ seat }) => values[seat]);

export function bySeat(game, values) {
  return values.map((_value, number) => values[game.seats.findIndex(({ seat }) => seat === number)]);
}

function blank(game) {
  const winless = game.seats.flatMap((seat, chair) => (seat.winless ? [chair] : []));
  return {
    mode: game.has_hands ? "hand" : game.by_scores || game.has_slip ? "scores" : "places",
    step: null,
    order: [],
    scores: game.seats.map(() => ""),
    pot: potText(game.pot, game.pad.unit),
    field: 0,
    chips: runningChips(game),
    running: runningChips(game),
    yakitori: [...winless],
    winless,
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
  const kept = saved.drafts.get(game.id);
  if (!kept?.touched) return { ...blank(game), ...kept };
  const { chips, running, pot, yakitori, winless } = blank(game);
  const hasWonSince = (chair) => kept.winless.includes(chair) && !winless.includes(chair);
  if (!kept.hasOwnChips) Object.assign(kept, { chips, running });
  if (!kept.hasOwnPot) kept.pot = pot;
  kept.yakitori = kept.hasOwnYakitori ? kept.yakitori.filter((chair) => !hasWonSince(chair)) : yakitori;
  return Object.assign(kept, { winless });
}

// By chair, what others' hands have moved since the chips were set here.
export function chipsPassedBy(game, draft) {
  return draft.amends ? [] : runningChips(game).map((count, chair) => count - draft.running[chair]);
}

// `asOf` lets another tab tell a game that has ended from one that it has not heard of yet.
function keep(game, draft) {
  saved.drafts.put(game.id, { ...draft, asOf: store.floor.as_of });
  store.redraw();
}

export function chooseMode(game, mode) {
  keep(game, { ...saved.drafts.get(game.id), mode });
}

export function edit(table, change) {
  const draft = draftOf(table.game);
  if (!draft.touched) {
    const { step, has_hands, pad, seats } = table.game;
    const names = seats.map((seat) => seat.name);
    Object.assign(draft, { touched: true, step, table: table.name, hand: has_hands ? table.state : "1局", names, total: pad.total, unit: pad.unit });
  }
  change(draft);
  keep(table.game, draft);
}

// Scores start as they were, and the first key replaces the chosen one. Places are tapped afresh.
export function beginAmending(table) {
  const { game } = table;
  const { scores, pot = 0, short, surplus, surplus_from: loser, chips, yakitori = [], busted_by: buster, time } = game.final;
  edit(table, (draft) => {
    Object.assign(draft, { amends: true, mode: scores ? "scores" : "places", time, fresh: true });
    if (scores) {
      const onSlip = byChair(game, withAdded(scores, loser, surplus));
      Object.assign(draft, { scores: scoreTexts(onSlip, game.pad.unit), pot: potText(pot, game.pad.unit), hasOwnPot: true });
      mend(draft, { short, surplus, chair: surplus ? chairsOf(game, [loser])[0] : null }, game.pad);
    }
    if (Number.isInteger(buster)) [draft.bustedBy] = chairsOf(game, [buster]);
    if (asksYakitori(draft, game.pad)) Object.assign(draft, { yakitori: chairsOf(game, yakitori), hasOwnYakitori: true });
    if (chips) Object.assign(draft, { chips: byChair(game, chips), hasOwnChips: true });
  });
}

export function toggled(chairs, chair) {
  return chairs.includes(chair) ? chairs.filter((each) => each !== chair) : [...chairs, chair];
}

// The last place follows by itself; a second tap takes a place back.
export function tapPlace(draft, chair) {
  const players = draft.scores.length;
  if (draft.order.includes(chair)) {
    draft.order.length = Math.min(draft.order.indexOf(chair), players - 2);
  } else if (draft.order.push(chair) === players - 1) {
    draft.order.push(draft.scores.findIndex((_text, other) => !draft.order.includes(other)));
  }
}

export function tapPlayer(draft, chair) {
  const win = draft.wins.at(-1);
  if (draft.draw) draft.tenpai = toggled(draft.tenpai, chair);
  else if (win?.chair === null) win.chair = chair;
  else if (win && draft.loser === null) draft.loser = chair;
  else Object.assign(draft, { wins: [{ ...win, chair }], loser: null });
}

const typedNumber = (text) => (/\d/.test(text) ? Number(text) : null);

export function unitsOf(draft, pad) {
  return scoreUnits(draft.scores.map(typedNumber), pad.total - potOf(draft, pad), pad.unit);
}

export function potOf(draft, pad) {
  const typed = typedNumber(draft.pot) ?? 0;
  return typed * potUnit(typed, pad.unit);
}

// By chair, in points. The one score not typed is what is left.
export function scoresOf(draft, pad) {
  const numbers = draft.scores.map(typedNumber);
  const units = unitsOf(draft, pad);
  const typed = numbers.map((score, chair) => (score === null ? null : score * units[chair]));
  if (typed.filter((score) => score === null).length !== 1 || isAmbiguous(numbers, units)) return typed;
  const left = typed.reduce((sum, score) => sum - score, pad.total - potOf(draft, pad));
  return typed.map((score) => score ?? left);
}

// The scores stay as the slip has them. The desk's way with a wrong total holds until they change.
const slipOf = (draft, pad) => String([draft.scores, potOf(draft, pad)]);

export function mend(draft, { short, surplus, chair }, pad) {
  Object.assign(draft, { mended: { slip: slipOf(draft, pad), short, surplus, chair }, fresh: true });
}

const withAdded = (scores, chair, points) => scores.map((score, own) => (own === chair ? score + points : score));

// Who could have caused a bust, where a prize depends on it.
export function bustersOf(draft, pad) {
  const scores = scoresOf(draft, pad);
  if (draft.mode !== "scores" || pad.bust_below === null || scores.includes(null)) return [];
  const standing = scores.flatMap((score, chair) => (score < pad.bust_below ? [] : [chair]));
  return standing.length < scores.length && standing.length > 1 ? standing : [];
}

export function showsChips(draft) {
  return draft.showsChips || draft.chips.some(Boolean);
}

export function asksYakitori(draft, pad) {
  return pad.yakitori && (draft.mode === "scores" || pad.places_give_points);
}

function result(draft, game, seatOf) {
  const { pad } = game;
  const event = { type: "final", chips: bySeat(game, draft.chips), time: Boolean(draft.time) };
  if (asksYakitori(draft, pad)) event.yakitori = draft.yakitori.map(seatOf);
  if (draft.mode === "places") {
    const isWhole = draft.order.length === draft.scores.length;
    return isWhole ? { event: { ...event, order: draft.order.map(seatOf) } } : { missing: "トップから順にタップしてください" };
  }
  const scores = scoresOf(draft, pad);
  const busters = bustersOf(draft, pad);
  if (scores.includes(null)) return { missing: `点数を入れてください（${pad.unit === 1000 ? "58,000点は 58" : "32,400点は 324"}）` };
  if (busters.length && !busters.includes(draft.bustedBy)) return { missing: "飛ばした人を選んでください" };
  const { short, surplus, chair = null } = draft.mended?.slip === slipOf(draft, pad) ? draft.mended : {};
  const settled = { scores: bySeat(game, withAdded(scores, chair, -surplus)), short, surplus, surplus_from: seatOf(chair) };
  return { event: { ...event, ...settled, pot: potOf(draft, pad), busted_by: busters.length ? seatOf(draft.bustedBy) : null } };
}

export function needsFu(win, pad) {
  return pad.fu.length > 0 && win?.han < pad.fu_below;
}

function hand(draft, { pad }, seatOf) {
  const stakes = { riichi: draft.riichi.map(seatOf), open_riichi: draft.open.map(seatOf), wareme: seatOf(draft.wareme) };
  const win = draft.wins.at(-1);
  if (draft.draw) return { event: { type: "draw", ...stakes, tenpai: [...new Set([...draft.tenpai, ...draft.riichi])].map(seatOf) } };
  if (!win || win.chair === null) return { missing: "アガった人をタップしてください" };
  if (draft.loser === null) return { missing: "放銃した人をタップ（ツモは同じ人）" };
  if (!win.han && !win.yakuman) return { missing: "翻を選んでください" };
  if (needsFu(win, pad) && !win.fu) return { missing: "符を選んでください" };
  if (pad.wareme && draft.wareme === null) return { missing: "割れ目の人を選んでください" };
  const how = draft.loser === draft.wins[0].chair ? { type: "tsumo" } : { type: "ron", loser: seatOf(draft.loser) };
  return { event: { ...how, ...stakes, wins: draft.wins.map(({ chair, ...value }) => ({ ...value, seat: seatOf(chair) })) } };
}

// Either { event } or { missing }.
export function entryOf(draft, game) {
  const seatOf = (chair) => (chair === null ? null : game.seats[chair].seat);
  return (draft.mode === "hand" ? hand : result)(draft, game, seatOf);
}

function handWords({ names, draw, tenpai, riichi, wins, loser }) {
  const value = ({ han, fu, yakuman, chips }) =>
    [han && `${han}翻`, fu && `${fu}符`, yakuman && `役満×${yakuman}`, chips && `祝儀${chips}`].filter(Boolean).join("");
  const won = wins.map((win) => win.chair !== null && `${names[win.chair]} ${loser === win.chair ? "ツモ" : "アガリ"} ${value(win)}`);
  const isRon = loser !== null && loser !== wins[0].chair;
  const ending = draw ? ["流局", ...tenpai.map((chair) => `${names[chair]} テンパイ`)] : [...won, isRon && `${names[loser]} 放銃`];
  return [...ending, ...riichi.map((chair) => `${names[chair]} リーチ`)];
}

// What had been tapped in, so that it can be entered again or held against what was booked.
export function wordsOf(draft) {
  const { names } = draft;
  if (draft.mode === "hand") return handWords(draft).filter(Boolean).join("・");
  const pot = potOf(draft, draft);
  const figures =
    draft.mode === "places"
      ? draft.order.map((chair, place) => `${place + 1}着 ${names[chair]}`)
      : [...scoresOf(draft, draft).map((score, chair) => score !== null && `${names[chair]} ${score}`), pot && `供託 ${pot}`];
  const chips = draft.chips.map((count, chair) => count && `祝儀 ${names[chair]} ${count}`);
  const yakitori = draft.yakitori.map((chair) => `焼き鳥 ${names[chair]}`);
  return [...figures, ...chips, ...yakitori].filter(Boolean).join("・");
}
