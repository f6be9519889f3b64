// Entries wait here, in order, until the desk has answered. Each keeps its id, so it is booked once.

import { ask, button, h } from "./dom.js";
import { send } from "./link.js";
import { changed, notify, store } from "./store.js";

const RETRY_MS = 1000;
const BOUNCE_MS = 500;
const AFTER_SETTLING_MS = 1500;
let sending = false;
let resting = null;

// Plain HTTP has no crypto.randomUUID.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

export function isWaiting(table) {
  return store.outbox.some((entry) => entry.table === table);
}

// The next screen's main button lies under the finger that may tap twice.
export function mainButton(text, tapped, disabled) {
  return button(text, tapped, { kind: "primary", disabled: disabled || resting });
}

function rest(milliseconds) {
  clearTimeout(resting);
  resting = setTimeout(() => ((resting = null), store.redraw()), milliseconds);
}

// `draft` names the game whose draft goes once this is booked.
export function submit(words, action, { table, draft, path = "/api/act" } = {}) {
  store.outbox.push({ words: `${table ?? ""} ${words}`.trim(), body: { ...action, id: newId() }, table, draft, path });
  changed();
  flush();
}

function askForPin(message) {
  return ask("責任者の暗証番号", (answer) => {
    const field = Object.assign(h("input"), { type: "password", inputMode: "numeric", autocomplete: "off" });
    field.setAttribute("aria-label", "暗証番号");
    field.addEventListener("keydown", (event) => event.key === "Enter" && answer(field.value));
    return [h("p", message), field, button("OK", () => answer(field.value), { kind: "primary" })];
  });
}

function askToGoOn(message) {
  return ask("確認してください", (answer) => [
    h("p.warning", message),
    button("承知のうえで続ける", () => answer(true), { kind: "danger" }),
  ]);
}

// The PIN is never stored with the entry.
async function answerTo(entry) {
  let pin;
  for (;;) {
    const answer = await send(entry.path, { ...entry.body, pin });
    const { code, message } = answer.error ?? {};
    if (code === "pin" && (pin = await askForPin(message))) continue;
    if (code === "confirm" && (entry.body.confirmed = await askToGoOn(message))) continue;
    return answer;
  }
}

function amounts(people = []) {
  return people.map(({ id, name, yen }) => [name, `¥${Math.abs(yen).toLocaleString("ja")}`, yen, id]);
}

function report(entry, answer) {
  const draft = store.drafts[entry.draft];
  if (answer.error) {
    // They have now been told what changed, so the same entry may go in.
    const refusal = `${entry.words}：記録していません。${answer.error.message}`;
    if (draft && answer.error.code === "stale") Object.assign(draft, { step: null, refusal });
    return notify(refusal, "error");
  }
  delete store.drafts[entry.draft];
  store.notices = store.notices.filter((each) => each.kind !== "error" || !each.text.startsWith(entry.words));
  const cash = amounts(answer.by_person?.collected);
  const owing = amounts(answer.by_person?.accounts);
  if (entry.body.do === "settle") store.taken[entry.table] = { game: entry.body.game, cash };
  if (entry.body.do === "amend") delete store.taken[entry.table];
  const isInSight = entry.body.do === "settle" && location.hash === `#${encodeURIComponent(entry.table)}`;
  if (cash.length && !isInSight) {
    notify(`${entry.table} いただく現金：${cash.map(([name, yen]) => `${name} ${yen}`).join("・")}`, "money");
  } else if (owing.length) {
    const each = owing.map(([name, shown, yen]) => `${name} ${yen > 0 ? "未会計" : "返金"} ${shown}`);
    notify(`${entry.words}：フロントで ${each.join("・")}`, "money");
  } else {
    notify(`${entry.words}：済み`);
  }
}

export async function flush() {
  if (sending) return;
  sending = true;
  while (store.outbox.length && store.link !== "unpaired") {
    const [entry] = store.outbox;
    const answer = await answerTo(entry).catch(() => null);
    if (answer) {
      await store.lookNow();
      rest(entry.body.do === "settle" && answer.ok ? AFTER_SETTLING_MS : BOUNCE_MS);
      store.outbox.shift();
      report(entry, answer);
      if (store.floor) store.dropOvertakenDrafts();
    } else {
      entry.late = true;
      changed();
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
  sending = false;
}
