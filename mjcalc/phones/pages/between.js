// A table between games: its last result, its chairs, and the next start.

import { button, choose, h } from "./dom.js";
import { settled } from "./game.js";
import { payButton, takes, waysAt } from "./money.js";
import { isResting, mainButton, submit } from "./outbox.js";
import { playerCard } from "./pads.js";
import { pickPerson, seat, seatingsAt, standUp } from "./people.js";
import { isCurrent, store } from "./store.js";

const firstDealers = {};

async function fill(table, chair) {
  const person = await pickPerson(`${table.name}に着席`);
  if (person) seat(table, person, chair);
}

async function start(table, dealer, ways, fees) {
  const { name, game, chairs } = table;
  const leavers = chairs.filter((person) => person.is_leaving);
  if (leavers.length) {
    const choices = [...leavers.map((person) => [`${person.name} 席を立つ`, person]), ["全員このまま続ける", "stay"]];
    const leaves = await choose("ラスハンの方がいます", choices);
    if (leaves !== "stay") return leaves && standUp(table, leaves);
  }
  const league = table.leagues.length ? await choose("このゲームは", [...table.leagues, ["通常のゲーム", null]]) : null;
  if (league === undefined) return;
  const players = chairs.map(({ id }) => ({ id }));
  const action = game ? { do: "play-on" } : { do: "start", profile: table.rule_set, players, first_dealer: dealer };
  const paid = store.floor.collects_before ? [...ways.slice(dealer), ...ways.slice(0, dealer)] : undefined;
  submit("ゲーム開始", { ...action, table: name, seen: table.mark, paid, competition: league }, { table: name, holdsTable: true, takes: takes(fees, ways) });
}

export function between(table) {
  const { name, game, mark, chairs } = table;
  if (table.in_tournament) return { body: game.status === "settled" && settled(table), line: h("p", "次の回戦はフロントで開始します"), menu: [] };
  const dealer = firstDealers[name + mark] ?? table.next_dealer;
  const coming = seatingsAt(table);
  const isFull = chairs.length > 0 && chairs.every(Boolean);
  const asksFees = store.floor.collects_before;
  const ways = waysAt(table, chairs);
  const fees = asksFees && isFull && isCurrent() ? chairs.map((person) => person.fee) : null;

  const card = (person, chair) => {
    const promised = coming.find(({ body }) => body.chair === chair);
    if (!person) return button(promised?.words ?? "＋ 着席", () => fill(table, chair), { kind: "vacant", disabled: promised || (game && isResting()), label: `席${chair + 1}` });
    const deal = () => ((firstDealers[name + mark] = chair), store.redraw());
    return playerCard(
      person,
      {},
      !game && button("起家", deal, { kind: "mark", chosen: chair === dealer, label: `${person.name} 起家` }),
      asksFees && payButton(table, chair, person.name, ways[chair], fees?.[chair]),
    );
  };
  return {
    body: [
      game?.status === "settled" && settled(table),
      game && h("h3", asksFees ? "次のゲームと、開始時にいただく料金" : "次のゲーム"),
      table.free ? button("＋ 着席", () => fill(table), { kind: "vacant" }) : h(".seats", chairs.map(card)),
    ],
    line: table.reserved && h("p.warning", table.reserved),
    main: mainButton(game ? "次のゲーム" : "ゲーム開始", () => start(table, dealer, ways, fees), !isFull || coming.length),
    menu: [],
  };
}
