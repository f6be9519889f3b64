// What is left for the clerk to deal with: entries that were not booked, and money to collect.

import { button, h } from "./dom.js";
import { wordsOf } from "./drafts.js";
import { moneyOf, paidPanel } from "./money.js";
import { keep, putAway, sendAgain, titleOf, unsent, work } from "./outbox.js";
import { isCurrent, saved, store } from "./store.js";

const KINDS = { refused: "未記録", collect: "集金", told: "お知らせ" };

const hasTable = (entry) => store.floor?.tables.some(({ name }) => name === entry.table);

// With no name, the work that belongs to no table.
export const workAt = (name) => work().filter((entry) => (name ? entry.table === name : !hasTable(entry)));

export function workMarks(entries) {
  return Object.entries(KINDS).flatMap(([state, words]) => {
    const count = entries.filter((entry) => entry.state === state).length;
    return count ? [{ words: count > 1 ? `${words} ${count}件` : words, tone: "work" }] : [];
  });
}

function refusedCard(entry) {
  const draft = saved.drafts.get(entry.draft);
  const booked = entry.draft && entry.body?.do !== "amend" && isCurrent() && moneyOf({ game: entry.draft, stage: "settlement" });
  const mayRetry = entry.body && !entry.isStale && !draft && store.link !== "unpaired";
  const verdict = entry.isUnsure ? "記録を確認できていません" : entry.path === "/api/print" ? "印刷できていません" : "記録していません";
  return h(
    ".work.refused",
    h("b", `${titleOf(entry)}：${verdict}`),
    entry.typed && h("p", entry.typed),
    entry.paying && h("p", `支払方法：${entry.paying}`),
    h("p", entry.message),
    booked?.yen > 0 && [h("b", "料金は記帳済みです。二重にいただかないでください。"), paidPanel(booked)],
    h(".line.even", mayRetry && button("もう一度送る", () => sendAgain(entry)), button("確認して消す", () => putAway(entry))),
  );
}

function collectCard(entry) {
  const money = moneyOf(entry.money);
  const isDue = money?.lines && !money.corrected;
  return h(
    ".work.collect",
    h("b", `${titleOf(entry)}：記録しました`),
    entry.message && h("p", entry.message),
    money?.lines ? paidPanel(money, isDue && "まだなら、いただくお金") : h("p", money?.error?.message ?? "金額は、つながってから表示します"),
    money?.corrected && money.yen > 0 && h("b.error", "このお金が未受領なら、返金や追加の前にフロントへ伝えてください。"),
    button(isDue && money.yen ? "受け取りました" : "確認して消す", () => putAway(entry), { disabled: !money?.lines && !money?.error }),
  );
}

function toldCard(entry) {
  return h(".work.collect", h("b", `${titleOf(entry)}：記録しました`), h("p", entry.message), button("確認して消す", () => putAway(entry)));
}

export function workCards(entries) {
  return entries.map((entry) => ({ refused: refusedCard, collect: collectCard, told: toldCard })[entry.state](entry));
}

export function sendingLine() {
  const waiting = unsent();
  const isCutOff = store.link === "down" || waiting.some((entry) => entry.hasFailed);
  const kept = waiting.length ? `未送信${waiting.length}件は、つながり次第送ります。` : "入力は続けられます。";
  return [
    isCutOff && h("p.offline", `フロントにつながりません。${kept}`),
    waiting.length > 0 && h("p.sending", `送信中：${waiting.map(titleOf).join("／")}`),
  ];
}

// A draft whose game has moved on becomes work. Left alone, it might be tapped into the next game.
export function setAsideOvertakenDrafts() {
  for (const id of saved.drafts.ids()) {
    const draft = saved.drafts.get(id);
    const game = store.floor.tables.find((table) => table.game?.id === id)?.game;
    const isUsable = draft?.amends ? game?.status === "settled" : game?.status === "open" && !game.finished;
    if (!draft || isUsable || store.floor.as_of < draft.asOf || unsent().some((entry) => entry.body.game === id)) continue;
    if (draft.touched && !work().some((entry) => entry.draft === id && entry.typed === wordsOf(draft))) {
      const message = "このゲームは、ほかの端末で先に進みました。";
      keep({ id: `draft-${id}`, state: "refused", table: draft.table, words: "入力中の内容", draft: id, typed: wordsOf(draft), message });
    }
    saved.drafts.remove(id);
  }
}
