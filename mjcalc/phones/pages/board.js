// The room's board: it only shows.

import { h } from "./dom.js";
import { follow } from "./link.js";

const app = document.getElementById("app");
let board = null;

function tableCard({ name, state, rules, flag, free }) {
  return h(free ? ".card.free" : ".card", h(".line", h("b.name", name), h("span", state)), h(".line", h("small.name", rules), h("b.flag", flag)));
}

function ranking({ players, rows }) {
  const line = ([place, name, games, points]) =>
    h("tr", h("td", place), name === null ? h("td.faint", "匿名") : h("td", name), h("td", `${games}戦`), h("td", points));
  return h("", h("h2", `${board.month}月 ${players === 4 ? "四麻" : "三麻"}ランキング`), h("table.result.card", rows.map(line)));
}

function draw(link) {
  if (link === "unpaired") return app.replaceChildren(h("main", h("p.card", "この画面の登録は解除されました。")));
  if (!board) return;
  const overlap = board.waiting_for.reduce((sum, [, count]) => sum + count, 0) > board.waiting;
  const wanted = board.waiting_for.map(([title, count]) => `${title} ${count}人`).join("・") + (overlap ? "（重複あり）" : "");
  const size = board.tables.length > 18 ? "many" : board.tables.length > 8 ? "some" : "few";
  app.replaceChildren(
    h("header", h(".line", h("h1.name", board.shop), h("h1", board.time)), link === "down" && h("p.offline", "フロントにつながりません。表示は最新ではありません。")),
    h(
      "main",
      h("section", h(".line", h("h2", `お待ち ${board.waiting}人`), h("small.name", wanted)), h(`.tables.${size}`, board.tables.map(tableCard))),
      board.rankings.length > 0 && h("aside", board.rankings.map(ranking)),
    ),
  );
}

follow("/api/board", (link, state) => ((board = state ?? board), draw(link)));
