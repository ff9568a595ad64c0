// A table's exact odds: the wait for a target, and each item's rate.

import { chart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { counted, itemName, number, percent } from "../ui/format.js";
import { pagedTable, pagesOf } from "../ui/paging.js";
import { empty } from "../ui/status.js";
import { worded } from "../ui/wording.js";

/** @import { Schemas } from "../../client/index.js" */

const ROLLS_SHOWN_MAX = 10;
const DROPS_SHOWN_MAX = 20;

/** @param {Schemas["LootOdds"]} odds */
export function wait({ target, notes }) {
  if (!target) return empty("There is no wait to show for this target.");
  const { curve, without_pity: plain, worst } = target;
  const figure =
    curve.length > 1 &&
    chart({
      label: "The share of players still without the target",
      kind: "lines",
      xs: curve.map((point) => Number(point.rolls)),
      series: [
        { name: "With pity", tone: "a", values: curve.map((point) => point.with_pity) },
        { name: "Without pity", tone: "b", values: curve.map((point) => point.without_pity) },
      ],
      xTitle: "Rolls",
      describe: (rolls) => `Still waiting after ${counted(rolls, "roll")}`,
      marks: worst === null ? [] : [{ tone: "a", x: Number(worst), label: `Ceiling: ${number(worst)}` }],
    });
  /** @type {[string, "median" | "mean" | "p99" | "worst"][]} */
  const figures = [
    ["Median", "median"],
    ["Mean", "mean"],
    ["99% by", "p99"],
    ["Worst case", "worst"],
  ];
  const tiles = figures.map(([label, key]) => {
    const shown = (/** @type {Schemas["LootWait"]} */ each) => waitFigure(each, key, notes);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("b", {}, shown(target)), " ", h("span", {}, `${shown(plain)} without pity`)),
    );
  });
  return [h("dl", { class: "stats" }, tiles), figure];
}

/**
 * @param {Schemas["LootWait"]} wait
 * @param {"median" | "mean" | "p90" | "p99" | "worst"} key
 * @param {string[]} notes Those of the odds.
 */
export function waitFigure(wait, key, notes) {
  if (key !== "worst") return between(wait.bounds?.[key], number) ?? number(wait[key]);
  // With a note, a missing figure may only be too hard to compute.
  if (wait.worst === null) return notes.length > 0 ? "none known" : "no limit";
  return `${wait.worst_is_upper_bound ? "≤ " : ""}${number(wait.worst)}`;
}

/** @param {Schemas["LootOdds"]} odds */
export function rates({ items, notes }) {
  const page = pagesOf(items, ({ item, chance, mean_count, long_run_mean_count, long_run_bounds }) => [
    itemName(item),
    percent(chance),
    chance ? number(1 / chance) : "–",
    perHundred(mean_count),
    between(long_run_bounds, perHundred) ?? perHundred(long_run_mean_count),
  ]);
  const headings = ["Item", ">Base chance", ">One in", ">Per 100 rolls", ">Per 100, with pity"];
  return [
    items.length > 0 ? pagedTable("Rates", headings, page) : empty("This table drops nothing."),
    notes.map((note) => h("p", { class: "hint" }, worded(note))),
  ];
}

/**
 * @param {{ low: number, high: number } | undefined} bounds Of a figure that is too hard to compute.
 * @param {(value: number) => string} show
 */
function between(bounds, show) {
  return bounds && `${show(bounds.low)} to ${show(bounds.high)}`;
}

/** @param {number | null} mean The amount in one roll. */
export function perHundred(mean) {
  return number(mean === null ? null : 100 * mean);
}

/**
 * @param {Schemas["LootDrop"]} drop
 * @param {boolean} [isRare]
 */
export function dropBadge({ item, count, attributes = {} }, isRare) {
  const traits = Object.entries(attributes).map(([name, value]) => `${name}: ${itemName(value)}`);
  return h(
    "span",
    { class: `badge ${isRare ? "tone-a" : ""}` },
    itemName(item),
    count !== 1 && ` ×${number(count)}`,
    traits.length > 0 && ` (${traits.join(", ")})`,
  );
}

/**
 * The first results, in a line.
 * @param {Schemas["LootRoll"][]} results
 * @param {(item: unknown) => boolean} [isRare]
 */
export function drops(results, isRare) {
  const rolls = results.slice(0, ROLLS_SHOWN_MAX).map(({ drops }) => {
    const badges = drops.slice(0, DROPS_SHOWN_MAX).map((drop) => dropBadge(drop, isRare?.(drop.item)));
    return h(
      "li",
      {},
      badges.length > 0 ? badges : h("span", { class: "badge" }, "Nothing"),
      drops.length > badges.length && `and ${drops.length - badges.length} more`,
    );
  });
  const more =
    results.length > rolls.length &&
    h("li", {}, `and ${counted(results.length - rolls.length, "more roll")}`);
  return h("ol", { class: "drops" }, rolls, more);
}
