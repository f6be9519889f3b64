// Money as the desk works it out, and each seat's way to pay.

import { badges, button, choose, h } from "./dom.js";
import { asked } from "./link.js";
import { isCurrent, saved, store } from "./store.js";

export const moneyOf = (about) => asked("/api/money", about);

export const marksOf = (person) => [...(isCurrent() ? person.dues : []), ...person.marks];

export function paidPanel(money, title) {
  if (!money?.lines?.length) return null;
  const line = ({ name, paid, dues }) => h("", h("span.name", name), h("span.sum", h("b", paid), badges(dues)));
  return h(".money", h("h3", title || money.title), money.corrected && h("p.warning", money.corrected), h(".amounts", money.lines.map(line)));
}

export function changesPanel(changes) {
  if (!changes.length) return h("p", "料金は変わりません");
  const line = ([name, words]) => h("", h("span.name", name), h("b", words));
  return h(".money", h("h3", "料金の差額（フロントで精算）"), h(".amounts", changes.map(line)));
}

// A choice holds while the table has the same game and players.
function chosenWays(table) {
  const kept = saved.ways.get(table.name);
  return kept?.mark === table.mark ? kept.ways : {};
}

// `payers` are by chair, each with the `way` that the desk would start from.
export function waysAt(table, payers) {
  const chosen = chosenWays(table);
  return payers.map((payer, chair) => (chair in chosen ? chosen[chair] : payer?.way));
}

// What the clerk sees would change hands, or null while the amounts are not known.
export function takes(fees, ways) {
  return fees ? fees.reduce((sum, fee, chair) => sum + (ways[chair] === null ? 0 : fee.yen), 0) : null;
}

export const wayName = (way) => store.floor.ways.find((each) => each.way === way)?.name ?? way;

export function payButton(table, chair, name, way, fee) {
  async function pick() {
    const picked = await choose(`${name}のお支払い`, store.floor.ways.map((each) => [each.name, each]));
    if (!picked) return;
    saved.ways.put(table.name, { mark: table.mark, ways: { ...chosenWays(table), [chair]: picked.way } });
    store.redraw();
  }
  const owesNothing = fee?.yen === 0;
  return button([!owesNothing && h("small", `${wayName(way)} ▾`), h("b", fee?.words)], pick, {
    kind: way === "cash" || owesNothing ? "pay" : "pay.other",
    disabled: owesNothing,
    label: `${name} 支払方法`,
  });
}
