// When someone else has published a table since a draft of it was opened.

import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { empty } from "../ui/status.js";
import { timeText } from "../ui/time.js";
import { merge } from "./difference.js";
import { editsBetween, editsTable } from "./report.js";

/** @import { Schemas } from "../../client/index.js" */
/** @import { Table } from "../loot/draft.js" */

/**
 * @typedef {object} Conflict Each map has the same ids.
 * @property {Map<string, Table>} base
 * @property {Map<string, Table>} mine
 * @property {Map<string, Table>} theirs
 * @property {Schemas["TableSummary"][]} revisions Those that came since.
 */

/**
 * Shows both sides' changes, and asks which to keep.
 * @param {Conflict} conflict
 * @returns {Promise<{ tables: Map<string, Table>, label: string } | undefined>}
 */
export async function settle({ base, mine, theirs, revisions }) {
  const merged = (/** @type {"mine" | "theirs"} */ winner) =>
    new Map([...mine].map(([id, table]) => [id, merge(base.get(id), table, theirs.get(id), winner)]));
  const both = merged("mine");
  const isMany = mine.size > 1;
  const clashes = editsTable("Changed by both", editsBetween(merged("theirs"), both), isMany, [
    "Theirs",
    "Yours",
  ]);
  const authors = revisions.map(({ id, revision, published_at, key_name, reason }) =>
    h(
      "li",
      {},
      `${isMany ? `${id}, revision` : "Revision"} ${revision}`,
      key_name && ` by ${key_name}`,
      `, ${timeText(published_at)}`,
      reason && `: ${reason}`,
    ),
  );
  const content = [
    h("ul", { class: "authors" }, authors),
    editsTable("Their changes", editsBetween(base, theirs), isMany),
    editsTable("Your changes", editsBetween(base, mine), isMany) || empty("You have changed nothing there."),
    clashes,
    h(
      "p",
      { class: "hint" },
      clashes && "Where you both changed one thing, yours stays. ",
      "You review the result next.",
    ),
  ];
  const title = `${isMany ? counted(mine.size, "table") : `“${[...mine.keys()][0]}”`} changed while you worked`;
  const choice = await dialog(title, content, { submit: "Keep both", other: "Keep only mine" });
  if (choice === "cancel") return undefined;
  return choice === "submit"
    ? { tables: both, label: "Took in their changes" }
    : { tables: mine, label: "Kept only yours" };
}
