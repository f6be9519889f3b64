// The phone page: the floor at a glance, or the table that its address names.

import { button, h } from "./dom.js";
import { wordsOf } from "./drafts.js";
import { follow } from "./link.js";
import { flush, isWaiting } from "./outbox.js";
import { addWaiting, offerToWaiting, openMenu } from "./people.js";
import { changed, dismiss, notify, store } from "./store.js";
import { tableView } from "./table.js";

const app = document.getElementById("app");
let isPressing = false;
let isBehind = false;

function go(table) {
  location.hash = table ? encodeURIComponent(table) : "";
}

function floorView({ shop, tables, waiting }) {
  const card = (table) => {
    const names = [table.renter, ...table.chairs].filter(Boolean).map((person) => person.name);
    const content = [
      h(".line", h("b.name", table.name), h("span", isWaiting(table.name) ? "送信待ち" : table.state)),
      h("small.name", names.join("・")),
      h(".line", h("small.name", table.time), h("small.flag", table.flag)),
    ];
    return button(content, () => go(table.name), { kind: table.free ? "table.free" : "table", label: table.name });
  };
  const queued = (person) =>
    button(
      [h("b.name", person.name), person.marked && h("small.flag", "要確認"), h("small.name", person.for), h("small", person.time)],
      () => offerToWaiting(person),
      { label: person.name },
    );
  return {
    title: [h("h1.name", shop), h("span", `待ち ${waiting.length}人`)],
    body: [h(".tables", tables.map(card)), waiting.length > 0 && h("h3", "お待ちの方"), h(".people", waiting.map(queued))],
    foot: button("＋ 待ち", addWaiting, { kind: "wide" }),
  };
}

function atTable(table) {
  const { body, line, main, menu, other, state = table.state } = tableView(table);
  const waits = isWaiting(table.name);
  const pot = table.game?.pot && !table.game.finished ? ` 供託${table.game.pot}` : "";
  const entry = Object.assign(h("fieldset", body), { disabled: waits });
  const offer = button("操作", () => openMenu(table, menu), { disabled: waits || table.free });
  if (main && waits) Object.assign(main, { disabled: true, textContent: "送信待ち" });
  return {
    title: [h("h1", `${table.name}　${state}${pot}`), h("small.name", table.rules)],
    body: entry,
    line,
    foot: [button("一覧", () => go()), (!waits && other) || offer, main],
  };
}

function unpaired() {
  const lost = store.notices.map((each) => h("p.error", each.text));
  return { title: h("h1", "mjcalc"), body: [h("p.card", "この端末の登録は解除されました。フロントでQRコードを読み直してください。"), lost] };
}

function linkWarning() {
  const late = store.outbox.some((entry) => entry.late);
  if (store.link === "unpaired" || (store.link === "up" && !late)) return null;
  const kept = store.outbox.length ? `未送信${store.outbox.length}件は、つながり次第送ります。` : "入力は続けられます。";
  return h("p.offline", `フロントにつながりません。${kept}`);
}

function draw() {
  // A button that is replaced under a finger never gets its click.
  if ((isBehind = isPressing)) return;
  const table = store.floor?.tables.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash);
  const loading = { title: h("h1", "mjcalc") };
  const view = store.link === "unpaired" ? unpaired() : table ? atTable(table) : store.floor ? floorView(store.floor) : loading;
  const notice = (each) => button(each.text, () => dismiss(each), { kind: `notice.${each.kind}` });
  const done = store.notices.filter((each) => each.kind === "done");
  const standing = store.link === "unpaired" ? [] : store.notices.filter((each) => !done.includes(each)).reverse();
  app.replaceChildren(
    h("header", h(".line", done.length ? [[view.title].flat()[0], h("small.name.done", done[0].text)] : view.title)),
    h("main", view.body),
    h("footer", linkWarning(), standing.length > 0 && h(".notices", standing.map(notice)), view.line, h(".line", view.foot)),
  );
}

// Or a result meant for the last game might be tapped into the next.
function dropOvertakenDrafts() {
  for (const [id, draft] of Object.entries(store.drafts)) {
    const game = store.floor.tables.find((table) => table.game?.id === id)?.game;
    const isUsable = game?.status === (draft.amends ? "settled" : "open") && (draft.amends || !game.finished);
    if (isUsable || store.outbox.some((entry) => entry.draft === id)) continue;
    delete store.drafts[id];
    if (!draft.touched) continue;
    const typed = wordsOf(draft);
    // One notice for one event: a refusal may have come first.
    store.notices = store.notices.filter((each) => each.text !== draft.refusal);
    notify(`${draft.table}：ほかの端末で終了しました。この入力は記録していません。料金を二重にいただかないでください。${typed && `（${typed}）`}`, "error");
  }
}

function heard(link, floor) {
  store.link = link;
  if (link === "unpaired") {
    store.floor = null;
    // These are still there if the phone is paired again.
    store.notices = store.outbox.map((entry) => ({ text: `記録を確認できていません：${entry.words}`, kind: "error" }));
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    draw();
    store.redraw = () => {};
    store.outbox = [];
    store.drafts = {};
    store.taken = {};
  } else if (floor) {
    store.floor = floor;
    dropOvertakenDrafts();
  }
  changed();
}

addEventListener("pointerdown", () => (isPressing = true));
addEventListener("click", () => (isPressing = false), { capture: true });
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => setTimeout(() => ((isPressing = false), isBehind && store.redraw()), 150));
}
addEventListener("hashchange", () => (store.redraw(), scrollTo(0, 0)));
store.notices = store.notices.filter((each) => each.kind !== "done");
store.redraw = draw;
store.dropOvertakenDrafts = dropOvertakenDrafts;
store.lookNow = follow("/api/floor", heard);
flush();
