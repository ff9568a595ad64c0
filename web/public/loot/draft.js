// The tables that are being edited. They live in the link, with the revisions that they were opened at.

import { parseJson, stringifyJson } from "../../client/index.js";
import { isObject, partsOf } from "./parts.js";

/** @typedef {import("../../client/index.js").Schemas["LootTable"]} Table */

/**
 * @typedef {object} Source
 * @property {Map<string, Table>} tables
 * @property {Map<string, number>} [bases] The revision of each published table that its author saw.
 */

export const STORED_REASON = "This table names a published one, and reading that needs a key.";
/** How many references are pasted in. Tables that name each other many times over would multiply without end. */
const INLINED_MAX = 2000;

export class Draft {
  #link;

  /** @param {import("../shell/link.js").Link} link */
  constructor(link) {
    this.#link = link;
    /** @type {Map<string, Table>} */
    this.tables = readMap(link.get("tables"), (tables) => tables.length > 0 && tables.every(isObject));
    /** @type {Map<string, number>} */
    this.bases = readMap(link.get("bases") || "{}", (bases) => bases.every(Number.isInteger));
    this.id = this.tables.has(link.get("id")) ? link.get("id") : [...this.tables.keys()][0];
    /** The JSON of the table on the screen as it was typed, until the server has read it. */
    this.typed = link.get("typed");
  }

  /** The table on the screen. */
  get table() {
    return this.tables.get(this.id) ?? {};
  }

  /** @param {string} id */
  rename(id) {
    this.tables = new Map([[id, this.table]]);
    this.id = id;
  }

  /** @param {string} [loss] What was done, if it cost some of the draft. It can then be undone. */
  save(loss) {
    const values = { ...tableValues(this), id: this.id, typed: this.typed };
    if (loss) this.#link.replace(loss, values);
    else this.#link.set(values);
  }

  whole() {
    return wholeTable(this.tables, this.id);
  }

  /**
   * @param {string} pointer Into the whole table, so it may lead through to another of the draft's.
   * @param {unknown} value
   */
  put(pointer, value) {
    const keys = pointer.split("/").slice(1);
    /** @type {any} */
    let part = this.table;
    for (const key of keys.slice(0, -1))
      part = typeof part[key] === "string" ? this.tables.get(part[key]) : (part[key] ??= {});
    part[keys[keys.length - 1]] = value;
  }
}

/**
 * The values of a link that opens these tables in Loot.
 * @param {Source} source
 */
export function draftValues(source) {
  const asked = { target: "", wait: "one", set: "", copies: "", tags: "", vary: "" };
  return { ...tableValues(source), id: topTable(source.tables), typed: "", ...asked };
}

/**
 * The first table that no other one names.
 * @param {Map<string, Table>} tables
 */
export function topTable(tables) {
  const named = new Set([...tables.values()].flatMap(references).map(({ table }) => table));
  return [...tables.keys()].find((id) => !named.has(id)) ?? [...tables.keys()][0];
}

/**
 * A table with the others pasted in, and whether it still names published ones.
 * @param {Map<string, Table>} tables
 * @param {string} top
 */
export function wholeTable(tables, top) {
  let budget = INLINED_MAX;
  let usesStored = false;
  /** @type {(id: string, path: string[]) => Table} */
  const paste = (id, path) => {
    if (path.includes(id)) throw new Error(`\`${[...path, id].join(" → ")}\` is a cycle; break it`);
    if (budget-- === 0)
      throw new Error("these tables name each other too often; publish them, then open one");
    const copy = structuredClone(tables.get(id) ?? {});
    for (const entry of references(copy)) {
      const name = entry.table;
      if (tables.has(name))
        Object.assign(entry, { name: entry.name ?? name, table: paste(name, [...path, id]) });
      else usesStored = true;
    }
    return copy;
  };
  const table = paste(top, []);
  return { table, usesStored };
}

/** @param {Source} source */
function tableValues({ tables, bases = new Map() }) {
  return {
    tables: stringifyJson(Object.fromEntries(tables)),
    bases: bases.size > 0 ? stringifyJson(Object.fromEntries(bases)) : "",
  };
}

/**
 * The entries, at any depth, that name another table.
 * @param {Table} table
 */
function references(table) {
  return [...partsOf(table)].map(({ part }) => part).filter((entry) => typeof entry.table === "string");
}

/**
 * @param {string} text
 * @param {(values: unknown[]) => boolean} isValid
 */
function readMap(text, isValid) {
  try {
    const object = parseJson(text);
    if (isObject(object) && isValid(Object.values(object))) return new Map(Object.entries(object));
  } catch {
    // The error below says it better.
  }
  throw new Error("the tables in this link cannot be read; it may have been cut short, so copy it again");
}
