// What differs between two definitions of a table, in the form's words, and how two people's edits combine.

import { fieldsOf, TABLE_FIELDS, VAR_CELLS } from "../loot/fields.js";
import { isObject, isSame, LISTS, nameOf } from "../loot/parts.js";
import { itemName } from "../ui/format.js";

/** @import { Field } from "../loot/fields.js" */
/** @import { Part } from "../loot/parts.js" */
/** @typedef {{ place: string[], field: string, before: string, after: string }} Difference */

const NONE = "–";
/** @type {Record<string, string>} */
const NOUNS = { entries: "Entry", guaranteed: "Drop on every roll", pity: "Pity rule" };
/** Objects that mean nothing in part. */
const WHOLE_VALUES = ["item", "count", "rolls"];

/**
 * @param {Part | undefined} before
 * @param {Part | undefined} after
 * @returns {Difference[]}
 */
export function differences(before, after) {
  if (before && after) return [...ofPart(before, after, TABLE_FIELDS, [])];
  return before || after ? [presence([], "Table", after)] : [];
}

/**
 * @param {string[]} place
 * @param {string} field
 * @param {unknown} after
 */
function presence(place, field, after) {
  return { place, field, before: NONE, after: after ? "Added" : "Removed" };
}

/**
 * @param {Part} before
 * @param {Part} after
 * @param {Field[]} fields
 * @param {string[]} place
 * @returns {Generator<Difference>}
 */
function* ofPart(before, after, fields, place) {
  for (const key of keysOf(before, after)) {
    const [old, now] = [before[key], after[key]];
    if (isSame(old, now)) continue;
    if (LISTS.includes(key)) yield* ofNamed(byName(old), byName(now), NOUNS[key], fieldsOf(key), place, true);
    else if (key === "vars") yield* ofNamed(byKey(old), byKey(now), "Var", VAR_CELLS, place, false);
    else if (key === "table" && isObject(old ?? {}) && isObject(now))
      yield* ofPart(old ?? {}, now, TABLE_FIELDS, place);
    else yield* ofValue(old, now, key, fields, place);
  }
}

/**
 * @param {Map<string, Part>} before
 * @param {Map<string, Part>} after
 * @param {string} noun
 * @param {Field[]} fields
 * @param {string[]} place
 * @param {boolean} hasOrder
 * @returns {Generator<Difference>}
 */
function* ofNamed(before, after, noun, fields, place, hasOrder) {
  for (const name of new Set([...after.keys(), ...before.keys()])) {
    const [old, now] = [before.get(name), after.get(name)];
    if (!old || !now) yield presence([...place, name], noun, now);
    const named = { item: now?.item, name: now?.name, table: isObject(now?.table) ? undefined : now?.table };
    for (const each of now ? ofPart(old ?? named, now, fields, [...place, name]) : [])
      yield old ? each : { ...each, before: NONE };
  }
  if (hasOrder && isReordered(before, after)) {
    const [old, now] = [before, after].map((parts) => [...parts.keys()].join(", "));
    yield { place, field: "Order", before: old, after: now };
  }
}

/**
 * @param {any} before
 * @param {any} after
 * @param {string} path
 * @param {Field[]} fields
 * @param {string[]} place
 * @returns {Generator<Difference>}
 */
function* ofValue(before, after, path, fields, place) {
  if (isSame(before, after)) return;
  const field = fields.find((each) => each.path === path);
  const keys = isObject(before ?? {}) && isObject(after ?? {}) ? keysOf(before ?? {}, after ?? {}) : [];
  if (!field && keys.length > 0 && !WHOLE_VALUES.includes(path)) {
    for (const key of keys) yield* ofValue(before?.[key], after?.[key], `${path}/${key}`, fields, place);
    return;
  }
  const show = (value = field?.fallback) =>
    value === undefined ? NONE : (field?.kind.show ?? itemName)(value);
  yield {
    place,
    field: field?.label ?? path.replaceAll("/", " › "),
    before: show(before),
    after: show(after),
  };
}

/**
 * Both sides' edits of `base`. Where they edited the same thing, the `winner` has their way.
 * @param {any} base
 * @param {any} mine
 * @param {any} theirs
 * @param {"mine" | "theirs"} winner
 * @param {string} [key] What holds these values.
 * @returns {any}
 */
export function merge(base, mine, theirs, winner, key = "") {
  if (isSame(mine, base)) return theirs;
  if (isSame(theirs, base) || isSame(mine, theirs)) return mine;
  // A var may be called `pity` or `guaranteed` too.
  if (LISTS.includes(key) && [base, mine, theirs].every((each) => Array.isArray(each ?? []))) {
    const lists = [base, mine, theirs].map(byName);
    if (lists.every((list) => hasSameTwins(list, lists[0]))) return mergeLists(lists, winner);
  } else if (isObject(mine) && isObject(theirs) && !WHOLE_VALUES.includes(key)) {
    const pairs = keysOf(mine, theirs).map((each) => [
      each,
      merge(base?.[each], mine[each], theirs[each], winner, each),
    ]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }
  return winner === "mine" ? mine : theirs;
}

/**
 * The order is that of the side that changed it. What only the other has follows what it followed there.
 * @param {Map<string, Part>[]} lists
 * @param {"mine" | "theirs"} winner
 */
function mergeLists([base, mine, theirs], winner) {
  const isMineLeading = isReordered(base, mine) && (winner === "mine" || !isReordered(base, theirs));
  const [leading, trailing] = isMineLeading ? [mine, theirs] : [theirs, mine];
  /** @type {string[]} */
  const first = [];
  const runs = new Map([...leading.keys()].map((name) => [name, [name]]));
  let run = first;
  for (const name of trailing.keys()) {
    if (runs.has(name)) run = runs.get(name) ?? run;
    else run.push(name);
  }
  const names = [first, ...runs.values()].flat();
  return names.flatMap((name) => merge(base.get(name), mine.get(name), theirs.get(name), winner) ?? []);
}

/**
 * Parts that share a name are told apart by their order, as `Coins` and `Coins #2`.
 * @param {Part[]} [list]
 */
function byName(list = []) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    list.map((part) => {
      const name = nameOf(part) || "(no name)";
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return [count > 1 ? `${name} #${count}` : name, part];
    }),
  );
}

/**
 * Once a twin is added or removed, order no longer tells which is which.
 * @param {Map<string, Part>} one
 * @param {Map<string, Part>} other
 */
function hasSameTwins(one, other) {
  const twins = (/** @type {Map<string, Part>} */ parts) =>
    [...parts.keys()].filter((name) => / #\d+$/.test(name));
  return isSame(twins(one).sort(), twins(other).sort());
}

/**
 * @param {Map<string, Part>} before
 * @param {Map<string, Part>} after
 */
function isReordered(before, after) {
  const kept = [...before.keys()].filter((name) => after.has(name));
  return [...after.keys()].filter((name) => before.has(name)).some((name, index) => name !== kept[index]);
}

/** @param {Record<string, Part>} [object] */
function byKey(object = {}) {
  return new Map(Object.entries(object));
}

/**
 * @param {Part} one
 * @param {Part} other
 */
function keysOf(one, other) {
  return [...new Set([...Object.keys(one), ...Object.keys(other)])];
}
