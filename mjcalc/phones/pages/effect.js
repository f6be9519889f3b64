// What an entry would do, as the desk works it out, and how results and money are shown.

import { h } from "./dom.js";
import { send } from "./link.js";
import { store } from "./store.js";

let latest = {};

// Undefined while it is on its way; {} if the desk cannot be reached.
export function effectOf(game, event, amends) {
  if (store.link !== "up") return {};
  const key = JSON.stringify([game.id, game.step, event]);
  if (key !== latest.key) {
    const own = (latest = { key });
    send("/api/effect", { game: game.id, event, amends })
      .catch(() => (setTimeout(() => latest === own && ((latest = {}), store.redraw()), 3000), {}))
      .then((answer) => ((own.answer = answer), store.redraw()));
  }
  return latest.answer;
}

export function resultTable(result) {
  const line = (tag, cells) => h("tr", cells.map((cell) => h(tag, cell)));
  const rows = [line("th", ["", "", "点数", "成績", "祝儀"]), result.rows.map((row) => line("td", row))];
  return [h("table.result.card", rows), result.added_chips.map((words) => h("p.warning.added", words))];
}

export function money(title, amounts) {
  if (!amounts?.length) return null;
  return h(".money", h("h3", title), h(".amounts", amounts.map(([name, yen]) => h("", h("span", name), h("b", yen)))));
}
