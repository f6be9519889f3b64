// What the clerk has saved. An entry is kept until it is booked and leaves nothing to do, or until
// the clerk puts it away. It keeps its id, so it is booked once, whichever tab sends it.
//
// Its state is "sending", "refused", "collect" (booked, with money to take) or "told" (booked,
// with a word from the desk).

import { ask, button, h } from "./dom.js";
import { pause, send } from "./link.js";
import { isCurrent, saved, store, tellDone } from "./store.js";

const RETRY_MS = 1000;
const BOUNCE_MS = 500;
const AFTER_SETTLING_MS = 1500;
let isSending = false;
let resting = null;

// Plain HTTP has no crypto.randomUUID.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

export const entries = () => saved.entries.all().sort((one, other) => one.turn - other.turn);
export const unsent = () => entries().filter((entry) => entry.state === "sending");
export const work = () => entries().filter((entry) => entry.state !== "sending");

// Whether the table's game or start is on its way, so that what the table shows is about to change.
export const isWaiting = (table) => unsent().some((entry) => entry.table === table && entry.holdsTable);

export function keep(entry) {
  const turn = Math.max(0, ...entries().map((each) => each.turn)) + 1;
  saved.entries.put(entry.id, { ...entry, turn });
}

// Another tab may have finished with the entry meanwhile.
function update(id, changes) {
  const entry = saved.entries.get(id);
  if (entry?.state === "sending") saved.entries.put(id, { ...entry, ...changes });
}

export function putAway(entry) {
  saved.entries.remove(entry.id);
  store.redraw();
}

export function forgetRefusalsOf(draft) {
  for (const entry of work()) if (entry.draft === draft && entry.state === "refused") saved.entries.remove(entry.id);
}

// `about` may hold the entry's `table`; `holdsTable`; the game whose `draft` it is, with its `typed`
// words; who is `paying` otherwise than by cash; and `takes`,
// the yen that the clerk saw would change hands, or null if they saw none.
export function submit(words, body, about = {}) {
  const id = newId();
  if (about.draft) forgetRefusalsOf(about.draft);
  keep({ id, state: "sending", words, path: "/api/act", body: { ...body, id }, isLate: !isCurrent(), ...about });
  store.redraw();
  flush();
}

// A slip that failed has had its answer, so only a new id prints it again.
export function sendAgain(entry) {
  const body = entry.path === "/api/print" ? { ...entry.body, id: newId() } : entry.body;
  keep({ ...entry, body, state: "sending", isLate: true, hasFailed: false });
  store.redraw();
  flush();
}

export function giveUpSending(message) {
  for (const { id } of unsent()) update(id, { state: "refused", isUnsure: true, message });
}

// The next screen's main button lies under the finger that may tap again while it waits.
export const isResting = () => resting !== null;

export function mainButton(text, tapped, disabled) {
  return button(text, tapped, { kind: "primary", disabled: disabled || resting });
}

function rest(milliseconds) {
  clearTimeout(resting);
  resting = setTimeout(() => ((resting = null), store.redraw()), milliseconds);
}

function askForPin(entry, message) {
  return ask("責任者の暗証番号", (answer) => {
    const field = Object.assign(h("input"), { type: "password", inputMode: "numeric", autocomplete: "off" });
    field.setAttribute("aria-label", "暗証番号");
    field.addEventListener("keydown", (event) => event.key === "Enter" && answer(field.value));
    return [h("b", titleOf(entry)), h("p", message), field, button("OK", () => answer(field.value), { kind: "primary" })];
  });
}

function askToGoOn(entry, message) {
  return ask("確認してください", (answer) => [
    h("b", titleOf(entry)),
    h("p.warning", message),
    button("承知のうえで続ける", () => answer(true), { kind: "danger" }),
  ]);
}

export const titleOf = (entry) => `${entry.table ?? ""} ${entry.words}`.trim();

// The PIN is never stored with the entry. Null if another tab has dealt with the entry.
async function answerTo({ id }) {
  let pin;
  for (let entry; (entry = saved.entries.get(id))?.state === "sending"; ) {
    const answer = await send(entry.path, { ...entry.body, pin });
    const { code, message } = answer.error ?? {};
    if (code === "pin" && (pin = await askForPin(entry, message))) continue;
    if (code !== "confirm" || !(await askToGoOn(entry, message))) return answer;
    update(id, { body: { ...entry.body, confirmed: true } });
  }
  return null;
}

function noteRefusal(entry, { code, message }) {
  const draft = saved.drafts.get(entry.draft);
  // They have now been told what changed, so the same entry may go in.
  if (draft && code === "stale") saved.drafts.put(entry.draft, { ...draft, step: null, wasRefused: true });
  update(entry.id, { state: "refused", isStale: code === "stale", isUnsure: false, message });
}

// The clerk's own undo or stop is no news to them, and must not make their draft stale.
function keepDraftInStep({ body, draft: own }, answer) {
  const draft = saved.drafts.get(body.game);
  if (own || body.do === "cancel" || body.event?.type === "stop") saved.drafts.remove(body.game);
  else if (draft && draft.step === body.step) saved.drafts.put(body.game, { ...draft, step: answer.step });
}

function noteBooking(entry, answer) {
  if (entry.holdsTable && entry.body.game) keepDraftInStep(entry, answer);
  const message = (answer.notices ?? []).join(" ");
  const { taken } = answer;
  if (taken && (entry.isLate || taken.yen !== entry.takes) && (taken.yen || entry.takes)) {
    saved.entries.put(entry.id, { ...entry, state: "collect", money: taken.about, message });
  } else if (message) {
    saved.entries.put(entry.id, { ...entry, state: "told", message });
  } else {
    saved.entries.remove(entry.id);
  }
  tellDone(answer.words ?? `${titleOf(entry)}：済み`);
}

export async function flush() {
  if (isSending) return;
  isSending = true;
  try {
    for (let first; store.link !== "unpaired" && (first = unsent()[0]); ) {
      const answer = await answerTo(first).catch(() => undefined);
      if (answer === undefined) {
        update(first.id, { isLate: true, hasFailed: true });
        if (!first.hasFailed) store.redraw();
        await pause(RETRY_MS);
      } else if (answer) {
        await store.lookNow();
        rest(first.body.do === "settle" && answer.ok ? AFTER_SETTLING_MS : BOUNCE_MS);
        const entry = saved.entries.get(first.id);
        if (answer.ok && ["sending", "refused"].includes(entry?.state)) noteBooking(entry, answer);
        else if (entry?.state === "sending") noteRefusal(entry, answer.error);
        store.redraw();
      }
    }
  } finally {
    isSending = false;
  }
}

// The tab that saved an entry may be closed before it has sent it.
setInterval(() => document.hidden || flush(), 3 * RETRY_MS);
