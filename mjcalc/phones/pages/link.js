// Talking to the desk's PC.

import { isCurrent, store } from "./store.js";

const POLL_MS = 500;
const PATIENCE_MS = 6000;
const ASK_AGAIN_MS = 2000;
const MOST_KEPT = 40;
const answers = new Map();

export class Unpaired extends Error {}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// Throws if the answer did not come: the request may or may not have arrived.
export async function send(path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const post = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(path, { signal: giveUp.signal, ...(body && post) });
    if (response.status === 401) throw new Unpaired();
    if (response.status === 503) throw new Error((await response.json()).error.message);
    return response.status === 204 ? null : await response.json();
  } finally {
    clearTimeout(timer);
  }
}

// The desk's answer to a question, which is asked again whenever the books change.
// Undefined while the first is on its way; {} if the desk cannot be reached.
export function asked(path, body) {
  if (!isCurrent()) return answers.clear(), {};
  const key = JSON.stringify([path, body]);
  const own = answers.get(key) ?? {};
  answers.delete(key);
  answers.set(key, own);
  if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value);
  const { revision } = store.floor;
  if (own.revision !== revision) {
    // An answer that was on the screen stays for the moment that this takes; an older one does not.
    if (own.revision !== store.previousRevision) own.answer = undefined;
    own.revision = revision;
    send(path, body)
      .catch(() => (pause(ASK_AGAIN_MS).then(() => (answers.delete(key), store.redraw())), {}))
      .then((answer) => own.revision === revision && ((own.answer = answer), store.redraw()));
  }
  return own.answer;
}

// Calls `heard` with each new floor, and whenever the link comes or goes. Returns "look now".
export function follow(heard) {
  let seen = "";
  let queue = Promise.resolve();

  async function look() {
    let floor = null;
    let link = "up";
    try {
      floor = await send(`/api/floor?seen=${encodeURIComponent(seen)}`);
      if (floor?.error) throw new Error(floor.error.message);
      seen = floor?.revision ?? seen;
    } catch (error) {
      floor = null;
      link = error instanceof Unpaired ? "unpaired" : "down";
    }
    if (floor || link !== store.link) heard(link, floor);
  }

  // One at a time, so that an older answer never follows a newer one.
  const lookNow = () => (queue = queue.then(look).catch(console.error));
  // A phone that comes out of a pocket has missed changes.
  document.addEventListener("visibilitychange", () => (document.hidden ? isCurrent() && heard("unknown") : lookNow()));
  (async () => {
    while (store.link !== "unpaired") {
      if (!document.hidden) await lookNow();
      await pause(POLL_MS);
    }
  })();
  return lookNow;
}
