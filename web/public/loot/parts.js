// The parts of a table's definition. A draft may hold any JSON, so nothing here trusts its shape.

import { pointerPart } from "../ui/fault.js";
import { itemName } from "../ui/format.js";

/** @typedef {Record<string, any>} Part A table, an entry, a rule or a var. */

export const ENTRY_LISTS = ["guaranteed", "entries"];
export const LISTS = [...ENTRY_LISTS, "pity"];

/**
 * @param {unknown} value
 * @returns {value is Part}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * What rules call an entry, and what a rule protects. Empty if it has no name.
 * @param {Part} part
 */
export function nameOf(part) {
  return itemName(part.name ?? part.item ?? (typeof part.table === "string" ? part.table : ""));
}

/**
 * The entries and rules of a table and of its inline tables, each with its list and its JSON pointer.
 * @param {Part} table
 * @param {string} [parent]
 * @returns {Generator<{ part: Part, list: string, pointer: string }>}
 */
export function* partsOf(table, parent = "") {
  for (const list of LISTS) {
    for (const [index, first] of Array.isArray(table[list]) ? table[list].entries() : []) {
      let pointer = `${parent}/${list}/${index}`;
      for (let part = first; isObject(part); part = part.otherwise, pointer += "/otherwise") {
        yield { part, list: part === first ? list : "otherwise", pointer };
        if (isObject(part.table)) yield* partsOf(part.table, `${pointer}/table`);
        for (const [name, inner] of Object.entries(part.attributes ?? {})) {
          if (isObject(inner)) yield* partsOf(inner, `${pointer}/attributes/${pointerPart(name)}`);
        }
      }
    }
  }
}

/**
 * Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const keys = Object.keys(one);
  return (
    Array.isArray(one) === Array.isArray(other) &&
    keys.length === Object.keys(other).length &&
    keys.every((key) => isSame(one[key], other[key]))
  );
}
