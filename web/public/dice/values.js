// A field for each `@{attribute}` and `?{query}` that the formulas name.

import { field, select } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";

/** @typedef {{ group: "attributes" | "queries", name: string, options: string[] }} Reference */

/**
 * @param {import("../shell/link.js").Link} link
 * @returns {Map<string, string>}
 */
function valuesOf(link) {
  return new Map(new URLSearchParams(link.get("values")));
}

/**
 * Those of the texts, and those of their values in turn.
 * @param {string[]} texts
 * @param {Map<string, string>} values
 */
function referencesIn(texts, values) {
  /** @type {Map<string, Reference>} */
  const found = new Map();
  const unread = new Set(texts);
  for (const text of unread) {
    for (const [, sign, inner] of text.matchAll(/([@?])\{([^{}]+)\}/g)) {
      const [name, ...options] = sign === "?" ? inner.split("|") : [inner];
      // The server reads a name in any case.
      const id = sign + name.trim().toLowerCase();
      if (!found.has(id)) found.set(id, { group: sign === "@" ? "attributes" : "queries", name, options });
      unread.add(values.get(id) ?? "");
    }
  }
  return found;
}

/**
 * The labels of a query that is a list. A lone option is only a default.
 * @param {string[]} options
 */
function choicesOf(options) {
  return options.length > 1 ? options.map((each) => each.split(",")[0]) : undefined;
}

/**
 * The fields of a request that hold the values which these texts use.
 * @param {string[]} texts
 * @param {import("../shell/link.js").Link} link
 * @returns {{ attributes?: Record<string, string>, queries?: Record<string, string> }}
 */
export function valuesFor(texts, link) {
  const values = valuesOf(link);
  const given = [...referencesIn(texts, values)].filter(([id, { options }]) => {
    const value = values.get(id) ?? "";
    // An answer to an earlier wording of a list is not what its field shows.
    return value.trim() && (choicesOf(options)?.includes(value) ?? true);
  });
  const groups = ["attributes", "queries"].flatMap((wanted) => {
    const pairs = given
      .filter(([, { group }]) => group === wanted)
      .map(([id, { name }]) => [name, values.get(id)]);
    return pairs.length > 0 ? [[wanted, Object.fromEntries(pairs)]] : [];
  });
  return Object.fromEntries(groups);
}

/**
 * @param {import("../shell/link.js").Link} link
 * @param {() => void} onEdit
 */
export function valueFields(link, onEdit) {
  const element = h("div", { class: "values slot" });

  /** @type {(id: string, reference: Reference) => HTMLElement} */
  const control = (id, { group, name, options }) => {
    const save = (/** @type {string} */ text) => {
      link.set({ values: String(new URLSearchParams([...valuesOf(link).set(id, text)])) });
      onEdit();
    };
    const value = valuesOf(link).get(id) ?? "";
    const attributes = { "data-pointer": `/${group}/${name}` };
    const choices = choicesOf(options);
    if (choices) return select(choices, value, save, attributes);
    const input = h("input", { ...attributes, value, placeholder: options[0], autocomplete: "off" });
    input.addEventListener("input", () => save(input.value));
    return input;
  };

  let shown = "";
  /** @param {string[]} texts */
  const update = (texts) => {
    const references = [...referencesIn(texts, valuesOf(link))];
    if (JSON.stringify(references) === shown) return;
    shown = JSON.stringify(references);
    refill(
      element,
      references.map(([id, reference]) => field(reference.name, control(id, reference))),
    );
  };
  return { element, update };
}
