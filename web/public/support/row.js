// A whole row of the ledger: all that decided a roll, and all that it changed.

import { dropBadge } from "../loot/odds.js";
import { TAGS } from "../loot/values.js";
import { openWith } from "../shell/link.js";
import { withKey } from "../shell/server.js";
import { button, facts } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { itemName, number, percent } from "../ui/format.js";
import { titledTable } from "../ui/paging.js";
import { problem, warning } from "../ui/status.js";
import { timeElement } from "../ui/time.js";
import { countersOf, UNITS } from "./counters.js";

/** @import { Schemas } from "../../client/index.js" */
/** @import { Content } from "../ui/dom.js" */
/** @typedef {Schemas["LedgerEntry"]} Row */

/** A roll's drops beyond this go on in another row, so that a page of rows stays small. */
const DROPS_IN_ROW = 20;

/** @param {Schemas["LedgerItem"]} item */
export function rowTitle({ kind, table, revision, key }) {
  const titles = {
    roll: `${table}, revision ${revision}`,
    proc: `Proc ${key}`,
    refill: `Refill of ${key}`,
    adjustment: "Adjustment",
  };
  return titles[kind];
}

/**
 * @param {Row} row
 * @param {(receipt: string) => void} onVerify
 * @returns {Content}
 */
export function rowDetail(row, onVerify) {
  const { id, table, revision, receipt } = row;
  const isRoll = row.kind === "roll";
  const history = { table: table ?? "", from: "", to: "" };
  const showTable = () => openWith("tables", `Opened ${table}`, history);
  const verdict = h("div", { class: "slot", role: "status" });
  const buttons = [
    (row.results || row.values) && button("Replay", () => replay(id, verdict)),
    receipt && button("Verify its receipt", () => onVerify(receipt)),
  ];
  return [
    facts({
      Roll: [`${id}, at `, timeElement(row.time)],
      Player: row.player,
      "Order number": row.idempotency_key,
      What: table ? [button(table, showTable, { class: "link" }), `, revision ${revision}`] : rowTitle(row),
      Chance: typeof row.chance === "number" && percent(row.chance),
      Group: row.group,
      Tags: isRoll && (TAGS.show(row.tags) || "None"),
      "Pity that fired": isRoll && (row.pity_fired.join(", ") || "None"),
      By: row.key_name,
      Reason: row.reason,
      Notes: row.meta && h("code", {}, itemName(row.meta)),
    }),
    row.seeded && warning("The caller chose this roll's seed, so its result was not left to chance."),
    row.refused && warning(`This roll was refused after its first draw: ${row.refused.detail}`),
    results(row),
    titled("Adjustment", ["Counter", "Counts", ">Change"], adjustments(row)),
    titled("Counters", ["Counter", "Counts", ">Before", ">After"], counterChanges(row)),
    titled("Shared counts before it", ["Counter", "Counts", ">Before"], sharedCounts(row)),
    buttons.some(Boolean) && h("div", { class: "row row-checks" }, buttons, verdict),
  ];
}

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Content[][]} rows
 */
function titled(title, headings, rows) {
  return titledTable(title, headings, rows, (cells) => cells);
}

/** @param {Row} row */
function results({ results = [], values }) {
  if (values)
    return titled(
      "Results",
      ["Try", "Result"],
      values.map((isHit, index) => [index + 1, isHit ? "Hit" : "Miss"]),
    );
  const lines = results.flatMap(({ drops }, index) =>
    Array.from({ length: Math.ceil(drops.length / DROPS_IN_ROW) || 1 }, (_, part) => ({
      roll: index + 1,
      drops: drops.slice(part * DROPS_IN_ROW, (part + 1) * DROPS_IN_ROW),
    })),
  );
  return titledTable("Results", ["Roll", "Drops"], lines, ({ roll, drops }) => [
    roll,
    h("div", { class: "drops" }, drops.length > 0 ? drops.map((drop) => dropBadge(drop)) : "Nothing"),
  ]);
}

/** @param {Row} row */
function adjustments({ remove, set, add }) {
  const removed = Object.entries(remove ?? {}).flatMap(([kind, keys]) =>
    keys.map((key) => [key, UNITS[/** @type {keyof typeof UNITS} */ (kind)], "Removed"]),
  );
  /** @type {(changes: Row["set"], verb: string) => string[][]} */
  const rows = (changes, verb) =>
    [...countersOf(changes).values()].map(({ name, unit, value }) => [
      name,
      unit,
      `${verb} ${number(value)}`,
    ]);
  return [...removed, ...rows(set, "Set to"), ...rows(add, "Added")];
}

/**
 * Those that the row changed come first.
 * @param {Row} row
 */
function counterChanges(row) {
  const before = countersOf(row.counters_before);
  const after = countersOf(row.counters_after);
  const all = [...new Map([...before, ...after])].map(([key, { name, unit }]) => {
    // A var that was never written is at its table's start, which need not be 0.
    const [old, now] = [before, after].map(
      (side) => side.get(key)?.value ?? (unit === UNITS.vars ? null : 0),
    );
    return {
      isChanged: old !== now,
      cells: [name, unit, number(old), old === now ? number(now) : h("b", {}, number(now))],
    };
  });
  return all.sort((one, other) => Number(other.isChanged) - Number(one.isChanged)).map(({ cells }) => cells);
}

/** @param {Row} row */
function sharedCounts({ shared_before: counts }) {
  return Object.entries({ "in the group": counts?.group, "by all players": counts?.shared }).flatMap(
    ([who, each]) =>
      [...countersOf(each).values()].map(({ name, unit, value }) => [name, `${unit}, ${who}`, number(value)]),
  );
}

/**
 * @param {string} id
 * @param {HTMLElement} verdict
 */
async function replay(id, verdict) {
  try {
    const reason = "Replaying a roll needs a key with the support scope.";
    const { matches } = await withKey(reason, (client) => client.replayRoll(id));
    const text = matches ? "Replay matches" : "Replay differs";
    fill(
      verdict,
      h("span", { class: `badge ${matches ? "good" : "bad"}` }, icon(matches ? "check" : "alert"), text),
    );
  } catch (error) {
    fill(verdict, problem(error));
  }
}
