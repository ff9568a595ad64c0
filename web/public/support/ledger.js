// The rolls of a player or of an order, a page at a time.

import { drops } from "../loot/odds.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { pagedTable, pagesFrom, pagesOf } from "../ui/paging.js";
import { empty } from "../ui/status.js";
import { timeElement } from "../ui/time.js";
import { countersOf } from "./counters.js";
import { rowTitle } from "./row.js";

/** @import { Rollhouse, Schemas } from "../../client/index.js" */

/**
 * @typedef {object} Search
 * @property {string} by `player` or `order`.
 * @property {string} text
 * @property {(id: string) => void} onChoose
 * @property {() => string} [chosen] The id of the roll to mark.
 */

export const FIND_REASON = "Finding rolls needs a key.";
const PAGE_ROWS = 20;
const COUNTER_TILES_MAX = 12;

/**
 * @param {Rollhouse} client
 * @param {Search} search
 * @param {AbortSignal} signal
 */
export async function findRolls(client, search, signal) {
  const { by, text } = search;
  const read = (/** @type {string | undefined} */ cursor) =>
    by === "order"
      ? client.findOrder(text, { limit: PAGE_ROWS, cursor }, { signal })
      : client.player(text).rolls({ limit: PAGE_ROWS, cursor }, { signal });
  const [page, counters] = await Promise.all([
    pagesFrom(read, (item) => ledgerRow(item, search)),
    by === "player" && client.player(text).counters({ signal }),
  ]);
  const none = by === "order" ? `No roll has the order number “${text}”.` : `“${text}” has not rolled.`;
  const ledger = pagedTable("Ledger", ["Roll", "What", "Result"], page, "Show older rolls");
  return [counters && counterTiles(counters), page.rows.length > 0 ? ledger : empty(none)];
}

/**
 * @param {Schemas["LedgerItem"] & { player?: string }} item
 * @param {Search} search
 */
function ledgerRow(item, { onChoose, chosen }) {
  const { id, time, player, results, values, reason } = item;
  const open = button(id, () => onChoose(id), {
    class: "link",
    "aria-label": `Roll ${id}`,
    "aria-current": id === chosen?.(),
    "data-roll": id,
  });
  const hits = values && `${values.filter(Boolean).length} of ${values.length} hit`;
  return [
    open,
    [player && h("b", {}, `${player}: `), rowTitle(item), h("div", { class: "hint" }, timeElement(time))],
    results ? drops(results) : (hits ?? reason),
  ];
}

/** @param {Schemas["PlayerCounters"]} counters */
function counterTiles(counters) {
  const all = [...countersOf(counters).values()];
  if (all.length > COUNTER_TILES_MAX) {
    const page = pagesOf(all, ({ name, unit, value }) => [name, unit, number(value)]);
    return pagedTable("Counters", ["Counter", "Counts", ">Now"], page);
  }
  const tiles = all.map(({ name, unit, value }) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, h("b", {}, number(value)), " ", h("span", {}, unit))),
  );
  return tiles.length > 0 && h("dl", { class: "stats counters" }, tiles);
}
