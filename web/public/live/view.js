import { stringifyJson } from "../../client/index.js";
import { isSame } from "../loot/parts.js";
import { listTables, READ_REASON } from "../publish/published.js";
import { StoredLoader } from "../shell/stored.js";
import { button, card, field, select } from "../ui/controls.js";
import { fill, h, icon, refill } from "../ui/dom.js";
import { counted, itemName, number } from "../ui/format.js";
import { pagedTable, pagesOf } from "../ui/paging.js";
import { empty, problem, warning } from "../ui/status.js";
import { bands } from "./bands.js";
import { waitsReport } from "./waits.js";

/** @import { Rollhouse, Schemas } from "../../client/index.js" */
/** @import { Context } from "../shell/frame.js" */

const REFRESH_PAUSE_MS = 10_000;
const COUNTING_PAUSE_MS = 1000;
const OFFERED_MAX = 500;

/**
 * In hours.
 * @type {[string, string][]}
 */
const PERIODS = [
  ["", "All time"],
  ["1", "The last hour"],
  ["24", "The last day"],
  ["168", "The last week"],
  ["720", "The last 30 days"],
];

/** @type {import("../shell/frame.js").View} */
export const view = {
  title: "Live",
  summary: "What players really get, against what was published.",
  defaults: { table: "", revision: "", hours: "", target: "" },
  mount: (context) => new LiveView(context),
};

class LiveView {
  #link;
  #loader;
  #waitsLoader;
  /** @type {Schemas["ObservedRates"] | undefined} */
  #shown;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #controls = h("div", { class: "slot field-grid live-controls" });
  #rates = h("div", { class: "loadable stack" });
  #target = h("div", { class: "slot row" });
  #waits = h("div", { class: "loadable stack" });
  #waitsCard = card("Real waits", null, this.#target, this.#waits);

  /** @param {Context} context */
  constructor({ link, signal }) {
    this.#link = link;
    this.#loader = new StoredLoader(this.#rates, signal, READ_REASON);
    this.#waitsLoader = new StoredLoader(this.#waits, signal, READ_REASON);
    const rates = card("Observed and published", null, this.#controls, this.#rates);
    this.element = h("div", { class: "columns live-view" }, rates, this.#waitsCard);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#load();
  }

  requests() {
    const query = Object.entries(this.#query()).flatMap(([name, value]) =>
      value ? [[name, String(value)]] : [],
    );
    const path = `/v1/tables/${encodeURIComponent(this.#link.get("table"))}/observed?${new URLSearchParams(query)}`;
    return this.#shown ? [{ path, usesKey: true }] : [];
  }

  #query() {
    const hours = Number(this.#link.get("hours"));
    return {
      revision: Number(this.#link.get("revision")) || undefined,
      since: hours > 0 ? new Date(Date.now() - hours * 3_600_000).toISOString() : undefined,
    };
  }

  /** @param {Record<string, string>} values */
  #choose(values) {
    this.#link.set(values);
    this.#load();
  }

  #load() {
    clearTimeout(this.#timer);
    this.#forgetWaits();
    fill(this.#target);
    this.#loader.run(async (client, signal) => {
      this.#shown = undefined;
      const ids = [...(await listTables(client, signal)).keys()];
      const id = this.#link.get("table") || ids[0];
      if (!id) return fill(this.#rates, empty("Nothing is published yet."));
      this.#link.set({ table: id });
      this.#showControls(new Set([...ids, id]), []);
      const { items } = await client.tables.revisions(id, { limit: 100 }, { signal });
      this.#showControls(
        new Set([...ids, id]),
        items.filter(({ retired }) => !retired).map(({ revision }) => String(revision)),
      );
      await this.#refresh(client, signal);
    });
  }

  /**
   * @param {Set<string>} ids
   * @param {string[]} revisions
   */
  #showControls(ids, revisions) {
    /** @type {(label: string, name: string, choices: (string | [string, string])[], reset?: Record<string, string>) => HTMLElement} */
    const choice = (label, name, choices, reset) =>
      field(
        label,
        select(choices, this.#link.get(name), (value) => this.#choose({ [name]: value, ...reset }), {
          "aria-label": label,
        }),
      );
    const known = new Set([...revisions, this.#link.get("revision")].filter(Boolean));
    refill(
      this.#controls,
      choice("Table", "table", [...ids], { revision: "", target: "" }),
      choice("Revision", "revision", [["", "The latest"], ...known]),
      choice("Period", "hours", PERIODS),
    );
  }

  /**
   * @param {Rollhouse} client
   * @param {AbortSignal} signal
   */
  async #refresh(client, signal) {
    const observed = await client.tables.observed(this.#link.get("table"), this.#query(), { signal });
    // New figures wait while the reader is among the old ones.
    if (!this.#shown || !(isSame(observed, this.#shown) || this.#rates.contains(document.activeElement))) {
      if (!this.#target.hasChildNodes() || observed.revision !== this.#shown?.revision)
        this.#offerTargets(observed);
      this.#shown = observed;
      fill(this.#rates, report(observed));
    }
    const again = () => {
      if (signal.aborted) return;
      if (document.hidden) this.#timer = setTimeout(again, COUNTING_PAUSE_MS);
      else this.#refresh(client, signal).catch(fail);
    };
    const fail = (/** @type {unknown} */ error) =>
      signal.aborted || fill(this.#rates, problem(error, { retry: () => this.#load(), retriesAlone: true }));
    this.#timer = setTimeout(again, observed.complete ? REFRESH_PAUSE_MS : COUNTING_PAUSE_MS);
  }

  /** Waits hold only for the revision and the item that they were counted for. */
  #forgetWaits() {
    this.#waitsLoader.show(empty("Choose an item to see how long players wait for it."));
  }

  /** @param {Schemas["ObservedRates"]} observed */
  #offerTargets({ table: id, revision, items }) {
    this.#forgetWaits();
    const rarest = items.toSorted((one, other) => one.expected - other.expected).slice(0, OFFERED_MAX);
    const targets = new Map(rarest.map(({ item }) => [stringifyJson(item), item]));
    const choice = select(
      [...targets].map(([key, item]) => [key, itemName(item)]),
      this.#link.get("target"),
      (target) => {
        this.#link.set({ target });
        this.#forgetWaits();
      },
    );
    // It reads the ledger itself, so it waits for a press.
    const count = () =>
      this.#waitsLoader.run(async (client, signal) => {
        const asked = { id, revision, since: this.#query().since, item: targets.get(choice.value) };
        fill(this.#waits, await waitsReport(client, asked, signal));
      });
    refill(
      this.#target,
      targets.size > 0 && [
        h("div", { class: "grow" }, field("Item", choice)),
        button("Count the waits", count),
      ],
    );
  }
}

/** @param {Schemas["ObservedRates"]} observed */
function report({ revision, rolls, items, complete, consistent, ...others }) {
  const notes = [
    !complete && "The server is still counting, so these figures will grow.",
    others.mismatched_rows > 0 &&
      `${counted(others.mismatched_rows, "row")} of the ledger did not replay to the same result.`,
    others.unchecked_rolls > 0 && `${counted(others.unchecked_rolls, "roll")} could not be checked.`,
    others.seeded_rolls > 0 &&
      `Rolls from a seed that the caller chose are left out: ${number(others.seeded_rolls)}.`,
  ].map((text) => text && warning(text));
  if (rolls === 0) return [...notes, empty(`No player has rolled revision ${revision} in this period.`)];
  const verdict = h(
    "p",
    { class: `verdict ${consistent ? "good" : "bad"}`, role: "status" },
    icon(consistent ? "check" : "alert"),
    h("b", {}, consistent ? "As published" : "Not as published"),
    ` in ${counted(rolls, "roll")} of revision ${revision}`,
  );
  const page = pagesOf(items, ({ item, observed, expected, low, high, outside }) => [
    itemName(item),
    outside ? h("b", { class: "moved bad" }, `${number(observed)}, outside`) : number(observed),
    number(expected),
    `${number(Math.ceil(low))} to ${number(Math.floor(high))}`,
  ]);
  return [
    verdict,
    ...notes,
    bands(items, rolls),
    pagedTable("Amounts", ["Item", ">Observed", ">Expected", ">Range of luck"], page),
    h(
      "p",
      { class: "hint" },
      "What is expected is for these very rolls, with each player's pity, vars and tags as they stood.",
    ),
  ];
}
