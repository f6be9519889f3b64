// The phone page: the floor at a glance, or the table that its address names.

import { between } from "./between.js";
import { badges, button, closeSheets, h } from "./dom.js";
import { ended, entering } from "./game.js";
import { follow } from "./link.js";
import { marksOf } from "./money.js";
import { flush, giveUpSending, isWaiting, work } from "./outbox.js";
import { addWaiting, isOnTheWay, offerToWaiting, openMenu } from "./people.js";
import { saved, store } from "./store.js";
import { unlessPressing } from "./taps.js";
import { sendingLine, setAsideOvertakenDrafts, workAt, workCards, workMarks } from "./work.js";

const app = document.getElementById("app");

function go(table) {
  location.hash = table ? encodeURIComponent(table) : "";
}

function tableCard(table) {
  const line = (person) => h("span.sitter", h("span.name", person.name), badges(marksOf(person).filter(({ tone }) => ["notice", "alert"].includes(tone))));
  const isBegun = table.game && saved.drafts.get(table.game.id)?.touched;
  const content = [
    h(".line", h("b.name", table.name), h("span.state", isWaiting(table.name) ? "送信待ち" : `${table.state} ${table.time}`)),
    h("span.marks", badges([...workMarks(workAt(table.name)), ...(isBegun ? [{ words: "入力中", tone: "notice" }] : []), ...table.notes])),
    [table.renter, ...table.chairs].filter(Boolean).map(line),
  ];
  return button(content, () => go(table.name), { kind: table.free ? "table.free" : "table", label: table.name });
}

function floorView({ shop, tables, waiting }) {
  const queued = (person) =>
    button([h("b.name", person.name), badges(person.marks), h("small", person.about)], () => offerToWaiting(person), {
      label: person.name,
      disabled: isOnTheWay(person.id),
    });
  return {
    title: [h("h1.name", shop), h("span", `待ち ${waiting.length}人`)],
    body: [workCards(workAt()), tables.length ? h(".tables", tables.map(tableCard)) : h("p.card", "卓がありません。フロントの「設定」で追加してください。"), waiting.length > 0 && h("h3", "お待ちの方"), h(".people", waiting.map(queued))],
    foot: button("＋ 待ち", addWaiting, { kind: "wide" }),
  };
}

function tableView(table) {
  const { game, renter } = table;
  if (renter) return { body: h("p.card", `${renter.name}　${table.time}`), line: h("p", "セットの会計はフロントで行います"), menu: [] };
  if (game?.status === "settled" && saved.drafts.get(game.id)?.amends) return entering(table);
  if (table.between) return between(table);
  return game.finished ? ended(table) : entering(table);
}

function atTable(table) {
  const { body, line, main, menu, other, state = table.state } = tableView(table);
  const waits = isWaiting(table.name);
  const pot = table.game?.pot && !table.game.finished ? ` 供託${table.game.pot}` : "";
  const offer = button("操作", () => openMenu(table, waits ? [] : menu), { disabled: table.free });
  if (main && waits) Object.assign(main, { disabled: true, textContent: "送信待ち" });
  const elsewhere = workMarks(work().filter((entry) => entry.table !== table.name));
  return {
    title: [h("h1", `${table.name}　${state}${pot}`), h("small.name", table.rules)],
    body: [workCards(workAt(table.name)), Object.assign(h("fieldset", body), { disabled: waits })],
    line,
    foot: [button(["一覧", badges(elsewhere)], () => go(), { kind: "home", label: "一覧" }), (!waits && other) || offer, main],
  };
}

function viewNow() {
  const title = h("h1", "mjcalc");
  if (store.link === "unpaired") {
    return { title, body: [h("p.card", "この端末の登録は解除されました。フロントでQRコードを読み直してください。"), workCards(work())] };
  }
  if (!store.floor) return { title, body: workCards(work()) };
  // Only a floor that is known to be the latest can tell that a game has moved on.
  if (store.link === "up") setAsideOvertakenDrafts();
  const table = store.floor.tables.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash);
  return table ? atTable(table) : floorView(store.floor);
}

function draw() {
  const view = viewNow();
  app.replaceChildren(
    h("header", h(".line", store.done ? [[view.title].flat()[0], h("small.name.done", store.done)] : view.title)),
    h("main", view.body),
    h("footer", sendingLine(), view.line, h(".line", view.foot)),
  );
}

function heard(link, floor) {
  if (floor && store.floor && floor.version !== store.floor.version) return location.reload();
  store.link = link;
  if (link === "unpaired") {
    store.floor = null;
    giveUpSending("端末の登録が解除されました。登録し直すと、もう一度送れます。");
    saved.drafts.ids().forEach(saved.drafts.remove);
    closeSheets();
  } else if (floor) {
    Object.assign(store, { floor, previousRevision: store.floor?.revision });
  }
  store.redraw();
}

if (!document.documentElement.classList.contains("too-old")) {
  addEventListener("hashchange", () => (closeSheets(), store.redraw(), scrollTo(0, 0)));
  store.redraw = () => unlessPressing(draw);
  store.lookNow = follow(heard);
  flush();
}
