// The fields of a table that the page has names for. The form edits them, and reviews name changes by them.

import { FieldError, pointerPart } from "../ui/fault.js";
import { isObject, partsOf } from "./parts.js";
import * as kinds from "./values.js";

/** @import { Part } from "./parts.js" */

/**
 * @typedef {object} Field
 * @property {string} path From its part, such as `ramp/from`.
 * @property {string} label
 * @property {import("./values.js").Kind} kind
 * @property {unknown} [fallback] What holds when it is absent.
 * @property {string} [example]
 * @property {string} [implied] For a field that switches its whole object on and off: its value when left out of it.
 */

const { AMOUNTS, CHANCE, choice, CONDITIONS, COUNT, FLAG, NAMES, NUMBER, RANGE, TEXT, TIME, WEIGHT } = kinds;

const SCOPE = choice([
  ["", "None"],
  ["player", "For each player"],
  ["roll", "In one roll"],
  ["group", "For each group"],
  ["shared", "For all players"],
]);

/** @type {Field[]} */
export const ENTRY_CELLS = [
  { path: "weight", label: "Weight", kind: WEIGHT, fallback: 1 },
  { path: "count", label: "Count", kind: COUNT, fallback: 1 },
  { path: "chance", label: "Chance", kind: CHANCE, fallback: 1 },
];

/** @type {Field[]} */
export const ENTRY_FIELDS = [
  { path: "when", label: "Only when", kind: CONDITIONS, example: "!lost; level>=10" },
  { path: "boost", label: "Boost", kind: AMOUNTS, example: "luck=2" },
  { path: "set", label: "Set vars", kind: AMOUNTS, example: "lost=0" },
  { path: "add", label: "Add to vars", kind: AMOUNTS, example: "points=1" },
  { path: "limit/scope", label: "Limit", kind: SCOPE, implied: "player" },
  { path: "limit/count", label: "Limit's count", kind: NUMBER, fallback: 1 },
  { path: "limit/key", label: "Limit's key", kind: TEXT },
  { path: "stock", label: "Copies in the box", kind: NUMBER, fallback: 1 },
  { path: "otherwise/item", label: "Item past the limit", kind: TEXT },
  { path: "otherwise/count", label: "Count past the limit", kind: COUNT, fallback: 1 },
  { path: "alternative", label: "Way without luck", kind: TEXT },
];

/** @type {Field[]} */
export const RULE_CELLS = [
  { path: "after", label: "Ceiling", kind: NUMBER },
  { path: "ramp/from", label: "Ramp at", kind: NUMBER },
  { path: "ramp/step", label: "Step", kind: CHANCE },
];

/** @type {Field[]} */
export const RULE_FIELDS = [
  { path: "key", label: "Pity key", kind: TEXT },
  {
    path: "scope",
    label: "Counter lasts",
    kind: choice([
      ["player", "For the player"],
      ["roll", "One roll"],
    ]),
    fallback: "player",
  },
  { path: "ramp/max", label: "Ramp stops at", kind: CHANCE, fallback: 1 },
  { path: "or_better", label: "Or better", kind: NAMES, example: "five-star" },
  { path: "better_resets", label: "Better resets it", kind: FLAG, fallback: true },
  { path: "nested", label: "Runs when nested", kind: FLAG, fallback: false },
];

/** @type {Field[]} */
export const VAR_CELLS = [
  { path: "start", label: "Start", kind: NUMBER, fallback: 0 },
  { path: "min", label: "Least", kind: NUMBER, fallback: 0 },
  { path: "max", label: "Most", kind: NUMBER },
];

/**
 * Those that an inline table has too.
 * @type {Field[]}
 */
export const ROLL_FIELDS = [
  { path: "rolls", label: "Picks in a roll", kind: RANGE, fallback: 1 },
  { path: "max_drops", label: "Most drops in a roll", kind: NUMBER },
  { path: "deplete/scope", label: "Box", kind: SCOPE, implied: "" },
  { path: "deplete/key", label: "Box's key", kind: TEXT },
  { path: "deplete/refill", label: "Refill when empty", kind: FLAG, fallback: false },
];

/** @type {Field[]} */
export const LIVE_FIELDS = [
  { path: "title", label: "Title", kind: TEXT },
  { path: "requires", label: "Requires", kind: CONDITIONS, example: "points>=200" },
  { path: "opens", label: "Opens", kind: TIME },
  { path: "closes", label: "Closes", kind: TIME },
  { path: "price/amount", label: "Price", kind: NUMBER },
  { path: "price/currency", label: "Currency", kind: TEXT },
  { path: "accept", label: "Failed checks to accept", kind: NAMES, example: "no_ceiling" },
  { path: "paid", label: "Paid", kind: FLAG, fallback: false },
  { path: "public", label: "Public disclosure", kind: FLAG, fallback: false },
  { path: "public_definition", label: "Public definition", kind: FLAG, fallback: false },
  { path: "fair_only", label: "Only fair rolls", kind: FLAG, fallback: false },
];

export const TABLE_FIELDS = [...ROLL_FIELDS, ...LIVE_FIELDS];

/** For the server's messages, which name fields that may not be on the screen. */
export const LABELS = {
  entries: "Entries",
  guaranteed: "On every roll",
  vars: "Vars",
  ramp: "Ramp at",
  limit: "Limit",
  otherwise: "Item past the limit",
  deplete: "Box",
  accept: "Failed checks to accept",
  alternative: "Way without luck",
  nested: "Runs when nested",
  or_better: "Or better",
  rolls: "Picks in a roll",
};

/** @param {string} list */
export function fieldsOf(list) {
  return list === "pity" ? [...RULE_CELLS, ...RULE_FIELDS] : [...ENTRY_CELLS, ...ENTRY_FIELDS];
}

/**
 * @param {Part} part
 * @param {Field} field
 */
export function valueOf(part, { path, implied }) {
  const [outer, inner] = path.split("/");
  if (!inner) return part[outer] ?? undefined;
  return isObject(part[outer]) ? (part[outer][inner] ?? implied) : undefined;
}

/**
 * @param {Part} part
 * @param {Field} field
 * @param {unknown} value With undefined, the field goes, and so does an object that this leaves empty.
 */
export function setValue(part, { path, implied }, value) {
  const [outer, inner] = path.split("/");
  if (inner && !(value === undefined && implied !== undefined)) {
    const pairs = Object.entries({ ...part[outer], [inner]: value }).filter(([, each]) => each !== undefined);
    value = pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  }
  if (value === undefined) delete part[outer];
  else part[outer] = value;
}

/**
 * Throws for the first field whose text could not be read.
 * @param {Part} table
 */
export function checkTypos(table) {
  /** @type {(part: Part, fields: Field[], pointer: string) => void} */
  const check = (part, fields, pointer) => {
    for (const field of fields) {
      const value = valueOf(part, field);
      const place = `${pointer}/${field.path}`;
      if (value !== undefined && field.kind.isTypo?.(value))
        throw new FieldError(place, `\`${place.slice(1)}\` ${field.kind.advice}`);
    }
  };
  check(table, TABLE_FIELDS, "/table");
  for (const [name, each] of Object.entries(table.vars ?? {}))
    check(each, VAR_CELLS, `/table/vars/${pointerPart(name)}`);
  for (const { part, list, pointer } of partsOf(table, "/table")) {
    check(part, fieldsOf(list), pointer);
    if (isObject(part.table)) check(part.table, ROLL_FIELDS, `${pointer}/table`);
  }
}
