// A table's revisions: who made each and why, what differs between two, and the way back to one.

import { confirmChange, isOvertaken, PUBLISH_REASON } from "../publish/confirm.js";
import { listTables, READ_REASON, readDefinitions, readTables } from "../publish/published.js";
import { changeReport, editsBetween, editsTable } from "../publish/report.js";
import { linkedInput } from "../shell/linked.js";
import { withKey } from "../shell/server.js";
import { StoredLoader } from "../shell/stored.js";
import { button, card, field } from "../ui/controls.js";
import { waitFor } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { pagedTable, pagesFrom } from "../ui/paging.js";
import { empty, problem, TYPING_PAUSE_MS } from "../ui/status.js";
import { timeElement } from "../ui/time.js";
import { ACTIONS } from "./audit.js";

/** @import { Rollhouse, Schemas } from "../../client/index.js" */

const PAGE_ROWS = 20;

/**
 * @param {string} id
 * @param {number | undefined} current Undefined for a retired table.
 * @param {import("./detail.js").Surroundings} surroundings
 */
export function historyCards(id, current, { link, signal, onChange }) {
  const body = h("div", { class: "loadable" });
  const fault = h("div", { class: "slot" });
  const comparison = new Comparison(id, current, link, signal);
  const goBack = async (/** @type {number} */ revision) => {
    try {
      fill(fault);
      onChange(await rollBack(id, revision, current ?? null), `Rolled ${id} back to revision ${revision}`);
    } catch (error) {
      if (isOvertaken(error)) onChange("overtaken", "");
      else fill(fault, problem(error, { retry: () => goBack(revision) }));
    }
  };
  const toRow = (/** @type {Schemas["TableSummary"]} */ each) => {
    const { revision, retired, action, key_name, reason } = each;
    const isOwn = (each.defined_at ?? revision) === revision;
    const what = retired ? "Retired" : isOwn ? ACTIONS[action ?? "publish"] : "A table in it changed";
    const buttons = !retired && [
      button("Compare", () => comparison.show(revision), {
        "aria-label": `Compare revision ${revision}`,
      }),
      revision !== current &&
        button("Roll back", () => goBack(revision), { "aria-label": `Roll back to revision ${revision}` }),
    ];
    return [
      String(revision),
      [
        what,
        key_name && [" by ", h("b", {}, key_name)],
        h("div", { class: "hint" }, timeElement(each.published_at)),
      ],
      reason ?? "–",
      h("div", { class: "row-buttons" }, buttons),
    ];
  };
  new StoredLoader(body, signal, READ_REASON).run(async (client, signal) => {
    const read = (/** @type {string | undefined} */ cursor) =>
      client.tables.revisions(id, { limit: PAGE_ROWS, cursor }, { signal });
    const page = await pagesFrom(read, toRow);
    fill(body, pagedTable("History", ["Revision", "What", "Why", ">Actions"], page, "Show older revisions"));
  });
  return [card("History", null, fault, body), comparison.element];
}

class Comparison {
  #id;
  #current;
  #link;
  #loader;
  #inputs;
  #body = h("div", { class: "loadable" });

  /**
   * @param {string} id
   * @param {number | undefined} current
   * @param {import("../shell/link.js").Link} link
   * @param {AbortSignal} left
   */
  constructor(id, current, link, left) {
    this.#id = id;
    this.#current = current;
    this.#link = link;
    this.#loader = new StoredLoader(this.#body, left, READ_REASON);
    const update = () => this.#update(TYPING_PAUSE_MS);
    this.#inputs = [linkedInput(link, "from", "", update), linkedInput(link, "to", "The latest", update)];
    const [from, to] = this.#inputs;
    const fields = h("div", { class: "field-grid" }, field("From revision", from), field("To revision", to));
    this.element = card("Compare", null, fields, this.#body);
    this.#update();
  }

  /**
   * Compares a revision with the current one. The current one, or any of a retired table, is compared with what it replaced.
   * @param {number} revision
   */
  show(revision) {
    const [from, to] = this.#inputs;
    const last = this.#current ?? revision;
    from.value = String(revision === last ? revision - 1 : revision);
    to.value = String(last);
    this.#link.set({ from: from.value, to: to.value });
    this.#update();
    from.focus();
  }

  /** @param {number} [pauseMs] */
  #update(pauseMs) {
    const job = async (/** @type {Rollhouse} */ client, /** @type {AbortSignal} */ signal) => {
      const ends = [this.#link.get("from").trim(), this.#link.get("to").trim()];
      if (!ends[0]) return fill(this.#body, empty("Press Compare beside a revision, or type two numbers."));
      if (!ends.every((text) => /^\d{0,15}$/.test(text)))
        throw new Error("a revision is a whole number; type one from the history");
      const [from, to] = ends.map((text) => (text ? Number(text) : undefined));
      const read = (/** @type {number | undefined} */ revision) =>
        readDefinitions(client, this.#id, revision, signal);
      // Before its first publication, a table is nothing. A revision that is yet to come is a typo.
      const ifEarlier = (/** @type {{ status?: number }} */ error) => {
        if (error.status === 404 && Number(from) < Number(to ?? this.#current)) return new Map();
        throw error;
      };
      const [before, after] = await Promise.all([read(from).catch(ifEarlier), read(to)]);
      const edits = editsBetween(before, after);
      const namesTables = edits.some(({ table }) => table !== this.#id);
      fill(this.#body, editsTable("Differences", edits, namesTables) || empty("They are the same."));
    };
    this.#loader.run(job, { pauseMs });
  }
}

/**
 * @param {string} id
 * @param {number} revision
 * @param {number | null} ifRevision Null for a retired table, which someone may have published again.
 */
async function rollBack(id, revision, ifRevision) {
  const report = await withKey(PUBLISH_REASON, (client) =>
    waitFor("Comparing with what is published…", async (signal) => {
      const trial = await client.tables.rollback(id, { revision, dryRun: true, ifRevision, signal });
      const listed = await listTables(client, signal);
      const live = await readTables(
        client,
        trial.tables.filter((each) => listed.has(each)).map((each) => [each, undefined]),
        signal,
      );
      const restored = await readTables(
        client,
        trial.tables.map((each) => [each, revision]),
        signal,
      );
      return changeReport(editsBetween(live, restored), trial);
    }),
  );
  if (!report) return undefined;
  return confirmChange({
    title: `Roll “${id}” back to revision ${revision}`,
    content: [
      h("p", {}, "The table, and the tables that it nested, become what they were then. Past rolls stay."),
      h("div", { class: "stack" }, report),
    ],
    submit: "Roll back",
    send: (client, reason, idempotencyKey) =>
      client.tables.rollback(id, { revision, reason, ifRevision, idempotencyKey }),
  });
}
