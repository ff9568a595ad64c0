// A check's rolls, outputs and named dice, as rows of a name and a text.

import { button } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { FieldError, pointerPart } from "../ui/fault.js";

/** @typedef {"rolls" | "outputs" | "dice"} Part */
/** @typedef {Record<Part, [name: string, text: string][]>} Rows Unlike a request, it can hold a name twice. */

/** @type {Record<Part, { title: string, noun: string, hint: string }>} */
const PARTS = {
  rolls: { title: "Rolls", noun: "roll", hint: "3d6" },
  outputs: { title: "Outputs", noun: "output", hint: "count(pool >= 5)" },
  dice: { title: "Dice with symbols", noun: "die", hint: "blank, hit, hit hit, 2 surge" },
};
const NAMES = /** @type {Part[]} */ (Object.keys(PARTS));

/**
 * @param {string} text
 * @returns {Rows}
 */
export function readRows(text) {
  const isRow = (/** @type {unknown[]} */ row) =>
    row.length === 2 && row.every((cell) => typeof cell === "string");
  try {
    const rows = JSON.parse(text);
    if (NAMES.every((part) => rows[part].every(isRow))) return rows;
  } catch {
    // The error below says it better.
  }
  throw new Error("the check in this link cannot be read; it may have been cut short, so copy it again");
}

/**
 * @param {Part} part
 * @param {string} name
 */
export function pointerTo(part, name) {
  return `/${part}/${pointerPart(name.trim())}`;
}

/**
 * Empty rows are left out.
 * @param {Rows} rows
 */
export function checkOf(rows) {
  const [rolls, outputs, dice] = NAMES.map((part) => {
    /** @type {Map<string, string>} */
    const texts = new Map();
    for (const [name, text] of rows[part].filter((row) => row.join("").trim())) {
      const fault = (/** @type {string} */ message) => new FieldError(pointerTo(part, name), message);
      if (!name.trim()) throw fault(`the ${PARTS[part].noun} \`${text}\` needs a name`);
      if (texts.has(name.trim())) throw fault(`two ${part} are called \`${name}\`; rename one`);
      texts.set(name.trim(), text);
    }
    return [...texts];
  });
  const faces = (/** @type {string} */ text) =>
    text.split(",").map((face) => face.trim().replace(/^blank$/, ""));
  return {
    rolls: Object.fromEntries(rolls),
    outputs: Object.fromEntries(outputs),
    dice: dice.length > 0 ? Object.fromEntries(dice.map(([name, text]) => [name, faces(text)])) : undefined,
  };
}

/**
 * @param {Rows} rows Changed in place.
 * @param {{ onEdit: () => void, beforeRemoval: () => void }} listeners
 */
export function checkForm(rows, { onEdit, beforeRemoval }) {
  return NAMES.map((part) => {
    const { title, noun } = PARTS[part];
    const list = h("div", { class: "check-rows slot" });
    const show = () =>
      fill(
        list,
        rows[part].map((row, at) => rowOf(part, row, at + 1, onEdit, () => remove(at))),
      );
    const remove = (/** @type {number} */ at) => {
      beforeRemoval();
      rows[part].splice(at, 1);
      show();
      add.focus();
      onEdit();
    };
    const append = () => {
      rows[part].push(["", ""]);
      show();
      list.lastElementChild?.querySelector("input")?.focus();
    };
    const add = button([icon("plus"), `Add ${noun}`], append, { class: "quiet" });
    show();
    const head = h("div", { class: "check-head" }, h("h3", {}, title), add);
    return h("div", { role: "group", "aria-label": title }, head, list);
  });
}

/**
 * @param {Part} part
 * @param {[string, string]} row
 * @param {number} place From 1.
 * @param {() => void} onEdit
 * @param {() => void} onRemove
 */
function rowOf(part, row, place, onEdit, onRemove) {
  const { noun, hint } = PARTS[part];
  const code = { spellcheck: false, autocomplete: "off", autocapitalize: "off" };
  const name = h("input", {
    ...code,
    value: row[0],
    placeholder: "name",
    "aria-label": `Name of ${noun} ${place}`,
  });
  const label = `${part === "dice" ? "Faces" : "Formula"} of ${noun} ${place}`;
  const text = h("textarea", { ...code, rows: 1, placeholder: hint, "aria-label": label }, row[1]);
  const holder = h("div", { class: "growing" }, text);
  const reflect = () => {
    Object.assign(text.dataset, { pointer: pointerTo(part, row[0]), label: row[0] });
    holder.dataset.text = row[1];
  };
  const oninput = () => {
    row.splice(0, 2, name.value, text.value);
    reflect();
    onEdit();
  };
  reflect();
  const remove = button(icon("close"), onRemove, { class: "quiet", "aria-label": `Remove ${noun} ${place}` });
  return h("div", { class: "check-row", "data-row": true, oninput }, name, holder, remove);
}
