// Choosing a person, and what can be done for one.

import { ask, button, choose, h, sheet, stepper } from "./dom.js";
import { send } from "./link.js";
import { submit } from "./outbox.js";
import { store } from "./store.js";

export const CALLS = { last: "ラスハン", maybe: "もしラス" };

// Resolves with { who, name }. A new customer is a step of its own, so a typo makes none.
export function pickPerson(title) {
  return ask(title, (answer) => {
    const field = Object.assign(h("input"), { type: "search", placeholder: "名前・よみ・会員番号", maxLength: 60 });
    const found = h(".people");
    function known({ id, name, number, marked }) {
      const waits = store.floor.waiting.some((each) => each.id === id);
      const notes = [waits && h("small.flag", "お待ち"), marked && h("small.flag", "要確認")];
      return button([h("span.name", name), notes, h("small", number)], () => answer({ who: { id }, name }), { label: name });
    }

    async function search() {
      const text = field.value.trim();
      const reply = await send(`/api/people?text=${encodeURIComponent(text)}`).catch(() => null);
      if (text !== field.value.trim()) return;
      if (!reply?.people) return found.replaceChildren(h("p.error", "フロントにつながらないため、探せません。"));
      const isNew = text && !reply.people.some((each) => each.name === text);
      const other = isNew ? button(`＋ 新規登録「${text}」`, () => answer({ who: { name: text }, name: text }), { kind: "quiet" }) : "";
      const guest = text ? "" : button("ゲスト", () => answer({ who: { name: "" }, name: "ゲスト" }), { kind: "quiet" });
      found.replaceChildren(...reply.people.map(known), other, guest);
    }

    field.addEventListener("input", search);
    search();
    // The list takes the focus, so that the keyboard does not cover it.
    return [field, Object.assign(found, { autofocus: true, tabIndex: -1 })];
  });
}

export async function pickRules(likely = []) {
  const offered = store.floor.rule_sets;
  const own = offered.filter(({ id }) => likely.includes(id));
  const choices = own.length ? own : offered;
  return choices.length === 1 ? choices[0].id : choose("ルール", choices.map(({ id, title }) => [title, id]));
}

export async function seat(table, person, chair, likely) {
  const profile = table.free ? await pickRules(likely) : table.rule_set;
  const action = { do: "seat", table: table.name, seen: table.mark, person: person.who, chair, profile };
  if (profile) submit(`${person.name} 着席`, action, { table: table.name });
}

export function standUp(table, { id, name }) {
  submit(`${name} 席を立つ`, { do: "stand-up", person: { id } }, { table: table.name });
}

export async function addWaiting() {
  const person = await pickPerson("待ちに加える方");
  const profile = person && (await pickRules());
  if (profile) submit(`${person.name} 待ち`, { do: "wait", person: person.who, profile });
}

export async function offerToWaiting({ id, name, rules }) {
  const suits = (table) => table.between && (table.free || (table.chairs.includes(null) && rules.includes(table.rule_set)));
  const tables = store.floor.tables.filter(suits).sort((one, other) => one.free - other.free);
  const table = await choose(name, [...tables.map((each) => [`${each.name}へ ${each.free ? "（空き卓）" : ""}${each.flag}`, each]), ["待ちをやめる", "stop"]]);
  if (table === "stop") submit(`${name} 待ちの取消`, { do: "stop-waiting", person: { id } });
  else if (table) seat(table, { who: { id }, name }, undefined, rules);
}

function sell({ id, name }) {
  sheet(`${name}に販売（お会計はフロントで）`, (close) => {
    const body = h(".sheet");
    let item = null;
    let quantity = 1;

    function confirm() {
      close();
      submit(`${name} ${item.name}×${quantity}`, { do: "sell", person: { id }, item: item.name, quantity });
    }

    function draw() {
      const offer = (each) =>
        button([h("span.name", each.name), h("b", each.price)], () => ((item = each), draw()), { chosen: each.name === item?.name, label: each.name });
      const count = stepper("数量", `${quantity}個`, (by) => ((quantity = Math.max(1, quantity + by)), draw()));
      body.replaceChildren(h(".people", store.floor.items.map(offer)), h(".line", count, button("販売する", confirm, { kind: "primary", disabled: !item })));
    }

    draw();
    return body;
  });
}

// `others` are further [text, action] for the table.
export function openMenu(table, others) {
  sheet(table.name, (close) => {
    const then = (action) => () => (close(), action());
    const line = (person) => {
      const { id, name, call, due } = person;
      const at = { table: table.name };
      const mark = ([kind, text]) => {
        const action = { do: "last-call", ...at, person: { id }, called: call !== kind, maybe: kind === "maybe" };
        const words = `${name} ${text}${call === kind ? "の取消" : ""}`;
        return button(text, then(() => submit(words, action)), { chosen: call === kind, label: `${name} ${text}` });
      };
      return h(
        ".card",
        h(".line", h("b.name", name), due && h("small", `未会計 ${due}`)),
        h(
          ".line.even",
          !table.renter && Object.entries(CALLS).map(mark),
          store.floor.items.length > 0 && button("販売", then(() => sell(person)), { label: `${name} 販売` }),
          table.between && button("席を立つ", then(() => standUp(table, person)), { label: `${name} 席を立つ` }),
        ),
      );
    };
    return [[table.renter, ...table.chairs].filter(Boolean).map(line), others.map(([text, action]) => button(text, then(action)))];
  });
}
