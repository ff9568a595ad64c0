// Tables that grow by a page at a time, and keep the reader's place.

import { button, dataTable } from "./controls.js";
import { fill, h } from "./dom.js";
import { number } from "./format.js";
import { problem } from "./status.js";

/** @import { Content } from "./dom.js" */

/**
 * @typedef {object} Page
 * @property {Content[][]} rows
 * @property {() => Page | Promise<Page>} [next]
 * @property {string} [note] Shown while there is a next page.
 */

const PAGE_ROWS = 200;

/**
 * Pages of a list that is at hand.
 * @template T
 * @param {T[]} list
 * @param {(each: T) => Content[]} toRow
 * @returns {Page}
 */
export function pagesOf(list, toRow, start = 0) {
  const end = start + PAGE_ROWS;
  return {
    rows: list.slice(start, end).map(toRow),
    next: end < list.length ? () => pagesOf(list, toRow, end) : undefined,
    note: `${number(end)} of ${number(list.length)} rows are shown.`,
  };
}

/**
 * Pages that the server gives.
 * @template T
 * @param {(cursor?: string) => Promise<{ items: T[], next_cursor?: string | null }>} read
 * @param {(each: T) => Content[]} toRow
 * @param {string} [cursor]
 * @returns {Promise<Page>}
 */
export async function pagesFrom(read, toRow, cursor) {
  const { items, next_cursor: next } = await read(cursor);
  return { rows: items.map(toRow), next: next ? () => pagesFrom(read, toRow, next) : undefined };
}

/**
 * A list under its title, or nothing if it is empty.
 * @template T
 * @param {string} title
 * @param {string[]} headings
 * @param {T[]} list
 * @param {(each: T) => Content[]} toRow
 */
export function titledTable(title, headings, list, toRow) {
  const table = pagedTable(title, headings, pagesOf(list, toRow));
  return list.length > 0 && h("div", { class: "report" }, h("h3", {}, title), table);
}

/**
 * @param {string} label
 * @param {string[]} headings As `dataTable` takes them.
 * @param {Page} page The first.
 * @param {string} [moreLabel]
 */
export function pagedTable(label, headings, page, moreLabel = "Show more") {
  const scroller = dataTable(label, headings, page.rows);
  const note = h("span", { class: "hint" }, page.note);
  const fault = h("div", { class: "slot" });
  const more = button(moreLabel, async () => {
    if (!page.next || foot.ariaBusy === "true") return;
    foot.ariaBusy = "true";
    try {
      page = await page.next();
      fill(fault);
      append();
    } catch (error) {
      fill(fault, problem(error));
    }
    foot.ariaBusy = "false";
  });
  const foot = h("div", { class: "more", hidden: !page.next }, more, note);
  const append = () => {
    const rows = [...dataTable(label, headings, page.rows).querySelectorAll("tr")].slice(1);
    const { scrollHeight, clientHeight } = scroller;
    scroller.querySelector("tbody")?.append(...rows);
    scroller.scrollTop = scrollHeight - clientHeight / 2;
    fill(note, page.note);
    if (page.next) return;
    // The button goes, so the focus needs another place.
    Object.assign(rows[0] ?? scroller, { tabIndex: 0 }).focus({ preventScroll: true });
    foot.hidden = true;
  };
  return h("div", { class: "paged" }, scroller, fault, foot);
}
