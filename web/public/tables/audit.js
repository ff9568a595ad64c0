// Who changed what, and why.

import { openWith } from "../shell/link.js";
import { StoredLoader } from "../shell/stored.js";
import { button, card } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { pagedTable, pagesFrom } from "../ui/paging.js";
import { empty } from "../ui/status.js";
import { timeElement, timeText } from "../ui/time.js";

/** @import { Schemas } from "../../client/index.js" */

const PAGE_ROWS = 20;
const TABLES_SHOWN_MAX = 4;

/** @type {Record<string, string>} */
export const ACTIONS = {
  publish: "Published",
  retire: "Retired",
  rollback: "Rolled back",
  schedule: "Scheduled",
  cancel: "Cancelled the schedule of",
  adjust: "Adjusted a player",
  erase: "Erased a player",
  void: "Voided the secrets of fair rolls",
  rotate: "Replaced the signing key",
};

/**
 * @param {AbortSignal} left
 * @param {(id: string) => void} onChoose
 */
export function auditCard(left, onChoose) {
  const body = h("div", { class: "loadable" });
  const toRow = (/** @type {Schemas["AuditEntry"]} */ entry) => [
    timeElement(entry.time),
    entry.key_name ?? "–",
    what(entry, onChoose),
    entry.reason ?? "–",
  ];
  new StoredLoader(body, left, "Seeing every change needs a key with the support scope.").run(
    async (client, signal) => {
      const page = await pagesFrom((cursor) => client.audit({ limit: PAGE_ROWS, cursor }, { signal }), toRow);
      const table = pagedTable("Recent changes", ["When", "Who", "What", "Why"], page, "Show older changes");
      fill(body, page.rows.length > 0 ? table : empty("Nothing has been changed yet."));
    },
  );
  return card("Recent changes", null, body);
}

/**
 * @param {Schemas["AuditEntry"]} entry
 * @param {(id: string) => void} onChoose
 */
function what(
  { action, tables = [], table_count: count, restored_revision, publish_at, player, ledger_id },
  onChoose,
) {
  const links = tables
    .slice(0, TABLES_SHOWN_MAX)
    .map((id) => button(id, () => onChoose(id), { class: "link" }));
  const more = (count ?? 0) - links.length;
  const values = { by: "player", text: player ?? "", roll: ledger_id ?? "" };
  return h(
    "span",
    {},
    ACTIONS[action] ?? action,
    links.map((link, index) => [index > 0 ? ", " : " ", link]),
    more > 0 && ` and ${more} more`,
    restored_revision && ` to revision ${restored_revision}`,
    publish_at && ` for ${timeText(publish_at)}`,
    player && [
      ": ",
      button(player, () => openWith("support", `Looked up ${player}`, values), { class: "link" }),
    ],
  );
}
