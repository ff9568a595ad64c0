// One table: its state, its disclosure, the publication that waits for it, and its history.

import { draftValues } from "../loot/draft.js";
import { confirmChange } from "../publish/confirm.js";
import { READ_REASON, sourceOf } from "../publish/published.js";
import { editsBetween, editsTable } from "../publish/report.js";
import { openWith } from "../shell/link.js";
import { ADDRESS } from "../shell/server.js";
import { StoredLoader } from "../shell/stored.js";
import { button, card, facts } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { empty } from "../ui/status.js";
import { timeElement, timeText } from "../ui/time.js";
import { historyCards } from "./history.js";

/** @import { Schemas } from "../../client/index.js" */

/**
 * @callback OnChange
 * @param {object | "overtaken" | undefined} outcome That of `confirmChange`.
 * @param {string} news What was done, if it was.
 * @returns {unknown}
 */

/**
 * @typedef {object} Surroundings
 * @property {import("../shell/link.js").Link} link
 * @property {AbortSignal} signal
 * @property {OnChange} onChange
 * @property {() => void} onClose
 */

const STATES = {
  open: ["Open", "good"],
  scheduled: ["Scheduled", "tone-b"],
  closed: ["Closed", ""],
  retired: ["Not published", ""],
};

/** @param {keyof typeof STATES} state */
export function stateBadge(state) {
  return h("span", { class: `badge ${STATES[state][1]}` }, STATES[state][0]);
}

/**
 * @param {import("./view.js").Listed} listed
 * @param {Surroundings} surroundings
 */
export function tableDetail({ id, summary, schedule }, surroundings) {
  const { signal, onChange, onClose } = surroundings;
  const body = h("div", { class: "loadable stack" });
  new StoredLoader(body, signal, READ_REASON).run(async (client, signal) => {
    const [live, coming] = await Promise.all([
      summary && client.tables.get(id, { revision: summary.revision }, { signal }),
      schedule && client.schedules.get(schedule.id, { signal }),
    ]);
    fill(
      body,
      live && overview(live, onChange),
      coming && waiting(id, live, coming),
      !live && !coming && empty("No table of this id is published now."),
    );
  });
  const close = button(icon("close"), onClose, { class: "quiet", "aria-label": "Back to recent changes" });
  const state = stateBadge(summary?.state ?? (schedule ? "scheduled" : "retired"));
  return [
    card(id, h("div", { class: "table-state" }, state, close), body),
    ...(summary || !schedule ? historyCards(id, summary?.revision, surroundings) : []),
  ];
}

/**
 * @param {Schemas["TableDocument"]} live
 * @param {OnChange} onChange
 */
function overview(live, onChange) {
  const { id, table, revision } = live;
  const address = new URL(`v1/tables/${encodeURIComponent(id)}/disclosure`, ADDRESS).href;
  const isAhead = Date.parse(table.opens ?? "") > Date.now();
  const disclosure = !table.public
    ? "Private. To show it to players, edit the table and tick Public disclosure."
    : isAhead
      ? ["Public once the table opens, at ", h("code", {}, address)]
      : h("a", { href: address, target: "_blank" }, "Public: open the page");
  const retire = async () => {
    const outcome = await confirmChange({
      title: `Retire “${id}”`,
      content: h("p", {}, "Players can no longer roll it. Its history stays, and past rolls still replay."),
      submit: "Retire",
      send: (client, reason, idempotencyKey) =>
        client.tables.retire(id, { ifRevision: revision, reason, idempotencyKey }),
    });
    onChange(outcome, `Retired ${id}`);
  };
  return h(
    "div",
    { class: "stack" },
    facts({
      Title: table.title,
      Revision: [`${revision}, of `, timeElement(live.published_at)],
      Opens: table.opens && timeElement(table.opens),
      Closes: table.closes && timeElement(table.closes),
      Price: table.price && `${table.price.amount} ${table.price.currency}`,
      Disclosure: disclosure,
    }),
    h(
      "div",
      { class: "row" },
      button("Edit or schedule", () => openWith("loot", `Opened ${id}`, draftValues(sourceOf(live))), {
        class: "primary",
      }),
      button("Live rates", () => openWith("live", `Opened ${id}`, { table: id, revision: "", target: "" })),
      button("Retire…", retire),
    ),
  );
}

/**
 * @param {string} id
 * @param {Schemas["TableDocument"] | undefined} live
 * @param {Schemas["ScheduleDocument"]} schedule
 */
function waiting(id, live, schedule) {
  const { definitions, tables, publish_at: time } = schedule;
  const edits = editsBetween(live ? sourceOf(live).tables : new Map(), new Map([[id, definitions[id]]]));
  const source = { tables: new Map(Object.entries(definitions)), bases: live && sourceOf(live).bases };
  const effect = `${counted(tables.length, "table")} will not be published at ${timeText(time)}. The server keeps no copy, so it opens in Loot as a draft.`;
  const edit = (/** @type {string} */ label) => openWith("loot", label, { ...draftValues(source), id });
  const cancel = async () => {
    const outcome = await confirmChange({
      title: "Cancel the publication",
      content: h("p", {}, effect),
      submit: "Cancel it",
      send: (client, reason, idempotencyKey) =>
        client.schedules.cancel(schedule.id, { reason, idempotencyKey }),
    });
    if (outcome) edit(`Opened the cancelled ${id}`);
  };
  return h(
    "div",
    { class: "stack waiting-publication" },
    facts({ "Next publication": timeElement(time), By: schedule.key_name, Reason: schedule.reason }),
    editsTable("What will change", edits, false),
    h(
      "div",
      { class: "row" },
      button("Open as a draft", () => edit(`Opened ${id}`)),
      button("Cancel the publication…", cancel),
    ),
  );
}
