// Choosing a person, and what can be done for one.

import { ask, badges, button, choose, h, sheet, stepper } from "./dom.js";
import { send } from "./link.js";
import { submit, unsent } from "./outbox.js";
import { store } from "./store.js";

const CALLS = { last: "ラスハン", maybe: "もしラス" };

export const isOnTheWay = (id) => unsent().some(({ body }) => body.person?.id === id && ["seat", "stop-waiting"].includes(body.do));
export const seatingsAt = (table) => unsent().filter(({ body }) => body.table === table.name && ["seat", "admit"].includes(body.do));

// Resolves with { name }, and `id`, `isNew` or for a guest neither. A new customer is a step of
// its own, so a typo makes none.
export function pickPerson(title) {
  return ask(title, (answer) => {
    const field = Object.assign(h("input"), { type: "search", placeholder: "名前・よみ・会員番号", maxLength: 60 });
    const found = h(".people");
    const known = (person) =>
      button([h("span.name", person.name), badges(person.marks), h("small", person.about)], () => answer(person), { label: person.name });

    async function search() {
      const text = field.value.trim();
      const reply = await send(`/api/people?text=${encodeURIComponent(text)}`).catch(() => null);
      if (text !== field.value.trim()) return;
      const people = (reply?.people ?? (text ? [] : store.floor.waiting)).filter(({ id }) => !isOnTheWay(id));
      const words = reply?.has_namesake ? `＋ 同名の別の方を登録「${text}」` : `＋ 新規登録「${text}」`;
      found.replaceChildren(
        reply?.people ? "" : h("p.error", "フロントにつながらないため、探せません。"),
        ...people.map(known),
        reply?.may_be_new ? button(words, () => answer({ name: text, isNew: true }), { kind: "quiet" }) : "",
        text ? "" : button("ゲスト", () => answer({ name: "ゲスト" }), { kind: "quiet" }),
      );
    }

    field.addEventListener("input", search);
    search();
    // The list takes the focus, so that the keyboard does not cover it.
    return [field, Object.assign(found, { autofocus: true, tabIndex: -1 })];
  });
}

async function pickRules(likely = []) {
  const offered = store.floor.rule_sets;
  const own = offered.filter(({ id }) => likely.includes(id));
  const choices = own.length ? own : offered;
  return choices.length === 1 ? choices[0].id : choose("ルール", choices.map(({ id, title }) => [title, id]));
}

const whoIs = ({ id }) => (id ? { id } : { name: "" });
const admitting = ({ name }) => ({ do: "admit", details: { name } });

// Only a move from another table depends on all that the table showed. So seatings that are
// saved one after the other, without Wi-Fi, do not make each other stale.
export async function seat(table, person, chair) {
  const profile = table.free ? (seatingsAt(table)[0]?.body.profile ?? (await pickRules(person.rules))) : table.rule_set;
  const care = person.is_seated ? { seen: table.mark } : { if_vacant: true };
  const action = person.isNew ? admitting(person) : { do: "seat", person: whoIs(person), ...care };
  if (profile) submit(`${person.name} 着席`, { ...action, table: table.name, chair, profile }, { table: table.name });
}

export function standUp(table, { id, name }) {
  submit(`${name} 席を立つ`, { do: "stand-up", person: { id }, table: table.name }, { table: table.name, holdsTable: true });
}

export async function addWaiting() {
  const person = await pickPerson("待ちに加える方");
  const profile = person && (await pickRules());
  if (profile) submit(`${person.name} 待ち`, { ...(person.isNew ? admitting(person) : { do: "wait", person: whoIs(person) }), profile });
}

export async function offerToWaiting(person) {
  const offers = person.tables.map(({ name, words }) => [words, store.floor.tables.find((table) => table.name === name)]);
  const table = await choose(person.name, [...offers, ["待ちをやめる", "stop"]]);
  if (table === "stop") submit(`${person.name} 待ちの取消`, { do: "stop-waiting", person: { id: person.id } });
  else if (table) seat(table, person);
}

function sell(table, { id, name }) {
  sheet(`${name}に販売`, (close) => {
    const body = h(".sheet");
    let item = null;
    let quantity = 1;

    function confirm({ way, name: wayName }) {
      close();
      const sale = { do: "sell", person: { id }, item: item.name, quantity, paid: way };
      submit(`${name} ${item.name}×${quantity} ${wayName}`, sale, { table: table.name });
    }

    function draw() {
      const offer = (each) =>
        button([h("span.name", each.name), h("b", each.price)], () => ((item = each), draw()), { chosen: each.name === item?.name, label: each.name });
      const count = stepper("数量", `${quantity}個`, (by) => ((quantity = Math.max(1, quantity + by)), draw()));
      const sum = item && h("b.total", `¥${(item.yen * quantity).toLocaleString("ja")}`);
      const way = (each) => button(each.name, () => confirm(each), { kind: "primary", disabled: !item });
      body.replaceChildren(h(".people", store.floor.items.map(offer)), h(".line", count, sum), h(".line.wraps", store.floor.ways.map(way)));
    }

    draw();
    return body;
  });
}

// `others` are further [text, action] for the table. A sheet is not redrawn, so it shows no money.
export function openMenu(table, others) {
  sheet(table.name, (close) => {
    const then = (action) => () => (close(), action());
    const line = (person) => {
      const { id, name, call } = person;
      const at = { table: table.name };
      const mark = ([kind, text]) => {
        const action = { do: "last-call", ...at, person: { id }, called: call !== kind, maybe: kind === "maybe" };
        const words = `${name} ${text}${call === kind ? "の取消" : ""}`;
        return button(text, then(() => submit(words, action, at)), { chosen: call === kind, label: `${name} ${text}` });
      };
      return h(
        ".card",
        h("b.name", name),
        h(
          ".line.even",
          !table.renter && Object.entries(CALLS).map(mark),
          store.floor.items.length > 0 && button("販売", then(() => sell(table, person)), { label: `${name} 販売` }),
          table.between && button("席を立つ", then(() => standUp(table, person)), { label: `${name} 席を立つ` }),
        ),
      );
    };
    return [[table.renter, ...table.chairs].filter(Boolean).map(line), others.map(([text, action]) => button(text, then(action)))];
  });
}
