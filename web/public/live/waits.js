// How long players really waited for an item, beside what its odds say.

import { stringifyJson } from "../../client/index.js";
import { wholeTable } from "../loot/draft.js";
import { waitFigure } from "../loot/odds.js";
import { readDefinitions } from "../publish/published.js";
import { chart } from "../ui/chart.js";
import { dataTable } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, number } from "../ui/format.js";
import { empty } from "../ui/status.js";

/** @import { Rollhouse } from "../../client/index.js" */

const POINTS_MAX = 400;

/**
 * @param {Rollhouse} client
 * @param {{ id: string, revision: number, since?: string, item: unknown }} asked
 * @param {AbortSignal} signal
 * @returns {Promise<import("../ui/dom.js").Content>}
 */
export async function waitsReport(client, { id, revision, since, item }, signal) {
  const target = [item];
  const [real, definitions] = await Promise.all([
    client.tables.waits(id, { target: stringifyJson(target), revision, since }, { signal }),
    readDefinitions(client, id, revision, signal),
  ]);
  if (real.waits === 0) return empty("Nobody has had it in this period.");
  const { table } = wholeTable(definitions, id);
  const { target: published, notes } = await client.lootOdds({ table, target }, { signal });
  const cdf = published?.cdf ?? [];

  const last = Math.max(Number(real.worst), Number(published?.p99 ?? 0), 1);
  const step = Math.ceil(last / POINTS_MAX);
  const xs = Array.from({ length: Math.ceil(last / step) + 1 }, (_, index) => index * step);
  const stillWaiting = (/** @type {number} */ rolls) =>
    real.histogram.reduce((sum, bar) => sum + (bar.rolls > rolls ? bar.waits : 0), 0) / real.waits;
  const byOdds = (/** @type {number} */ rolls) =>
    rolls > cdf.length ? null : Math.max(0, 1 - (cdf[rolls - 1] ?? 0));
  const figure = chart({
    label: "The share of waits that last longer",
    kind: "lines",
    xs,
    series: [
      { name: "Observed", tone: "b", values: xs.map(stillWaiting) },
      { name: "Published", tone: "a", values: xs.map(byOdds) },
    ],
    xTitle: "Rolls",
    describe: (rolls) => `Still waiting after ${counted(rolls, "roll")}`,
  });
  const keys = /** @type {const} */ (["median", "mean", "p90", "p99", "worst"]);
  const rows = [
    ["Observed", ...keys.map((key) => number(real[key]))],
    ["Published", ...keys.map((key) => (published ? waitFigure(published, key, notes) : number(null)))],
  ];
  const note = `Published is a new player's wait. Observed is from the newest ${counted(real.waits, "wait")}. One that has not ended is not counted, so a young table's waits look short.`;
  return [
    figure,
    dataTable("Waits", ["Rolls", ">Median", ">Mean", ">90% by", ">99% by", ">Worst"], rows),
    h("p", { class: "hint" }, note),
  ];
}
