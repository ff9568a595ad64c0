// What a publication would change: the edits themselves, the odds, the worst cases, and the server's warnings.

import { LABELS } from "../loot/fields.js";
import { perHundred } from "../loot/odds.js";
import { TAGS } from "../loot/values.js";
import { h } from "../ui/dom.js";
import { itemName, number, percent } from "../ui/format.js";
import { titledTable } from "../ui/paging.js";
import { empty } from "../ui/status.js";
import { worded } from "../ui/wording.js";
import { differences } from "./difference.js";

/** @import { Schemas } from "../../client/index.js" */
/** @import { Content } from "../ui/dom.js" */
/** @import { Table } from "../loot/draft.js" */
/** @typedef {import("./difference.js").Difference & { table: string }} Edit */

/** @type {import("../ui/wording.js").Wording} */
const WORDING = {
  labels: { ...LABELS, pity_key: "Pity key" },
  phrases: [
    [/, or name `tags`/, ""],
    [/give the rule `"key": (.*)`/, "set the rule's `pity_key` to $1"],
    [/set `key` in both rules/, "set `pity_key` in both rules"],
  ],
};

/** The odds of an item that is added or taken out. */
const ABSENT = { chance: 0, long_run_mean_count: 0 };

/**
 * @param {Map<string, Table>} before
 * @param {Map<string, Table>} after
 * @returns {Edit[]}
 */
export function editsBetween(before, after) {
  return [...after].flatMap(([table, now]) =>
    differences(before.get(table), now).map((each) => ({ table, ...each })),
  );
}

/**
 * @param {string} title
 * @param {Edit[]} edits
 * @param {boolean} namesTables
 * @param {string[]} [sides]
 */
export function editsTable(title, edits, namesTables, sides = ["Before", "After"]) {
  return section(
    title,
    ["Where", "What", ...sides],
    edits,
    namesTables,
    ({ place, field, before, after }) => [place.join(" › ") || "The table", field, before, h("b", {}, after)],
  );
}

/**
 * @param {Edit[]} edits
 * @param {Schemas["Published"]} trial A dry run's reply.
 * @returns {Content}
 */
export function changeReport(edits, { changes = [], other_changes: others, warnings: list }) {
  const rates = [...changes, ...(others?.under_tags ?? [])];
  const ceilings = others?.ceilings ?? [];
  const namesTables = new Set([edits, rates, ceilings].flat().map(({ table }) => table)).size > 1;
  const isCut = list.some(({ code }) => code === "more_changes");
  const note =
    rates.length > 0
      ? "Chances are without pity, and amounts with it."
      : "The items' rates stay as they are.";
  const rateHeadings = [
    "Item",
    ">Chance before",
    ">Chance after",
    ">Per 100 rolls before",
    ">Per 100 rolls after",
  ];
  return [
    warnings(list),
    editsTable("Edits", edits, namesTables) || empty("Nothing differs from what is published."),
    section("Worst cases", ["Item", ">Rolls before", ">Rolls after"], ceilings, namesTables, ceilingRow),
    section("Odds before and after", rateHeadings, rates, namesTables, rateRow),
    edits.length > 0 && (rates.length > 0 || !isCut) && h("p", { class: "hint" }, note),
  ];
}

/**
 * @param {Schemas["LootWarning"][]} list
 * @param {import("../ui/wording.js").Wording} [wording]
 */
export function warnings(list, wording = WORDING) {
  const items = list.map(({ table, detail }) =>
    h("li", {}, table && h("b", {}, `${table}: `), worded(detail, wording)),
  );
  return list.length > 0 && h("ul", { class: "warnings", tabindex: 0, "aria-label": "Warnings" }, items);
}

/**
 * @template {{ table: string }} T
 * @param {string} title
 * @param {string[]} headings
 * @param {T[]} list
 * @param {boolean} namesTables
 * @param {(each: T) => Content[]} toRow
 */
function section(title, headings, list, namesTables, toRow) {
  if (!namesTables) return titledTable(title, headings, list, toRow);
  return titledTable(title, ["Table", ...headings], list, (each) => [each.table, ...toRow(each)]);
}

/** @param {{ item: unknown, tags?: Schemas["LootTags"] }} change */
function itemUnderTags({ item, tags }) {
  return [itemName(item), tags && h("span", { class: "hint" }, ` with ${TAGS.show(tags)}`)];
}

/** @param {Schemas["LootCeilingChange"]} change */
function ceilingRow(change) {
  const [before, after] = [change.before, change.after].map((rolls) =>
    rolls === null ? "none known" : number(rolls),
  );
  return [itemUnderTags(change), before, h("b", {}, after)];
}

/** @param {Schemas["LootOddsChange"]} change */
function rateRow(change) {
  const [before, after] = [change.before ?? ABSENT, change.after ?? ABSENT];
  return [
    itemUnderTags(change),
    percent(before.chance),
    moved(percent(after.chance), before.chance, after.chance),
    perHundred(before.long_run_mean_count),
    moved(perHundred(after.long_run_mean_count), before.long_run_mean_count, after.long_run_mean_count),
  ];
}

/**
 * @param {string} text
 * @param {number | null} before
 * @param {number | null} after
 */
function moved(text, before, after) {
  if (before === null || after === null || Math.abs(after - before) <= 1e-9 * before) return text;
  return h(
    "b",
    { class: `moved ${after > before ? "good" : "bad"}` },
    `${after > before ? "↑" : "↓"} ${text}`,
  );
}
