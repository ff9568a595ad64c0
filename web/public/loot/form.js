// A table as a form: a row for each entry, rule and var, with the rarer fields folded away under it.

import { button } from "../ui/controls.js";
import { toast } from "../ui/dialog.js";
import { fill, h, icon } from "../ui/dom.js";
import { pointerPart } from "../ui/fault.js";
import { ZONE } from "../ui/time.js";
import * as fields from "./fields.js";
import { Inputs } from "./inputs.js";
import { ENTRY_LISTS, isObject, nameOf, partsOf } from "./parts.js";
import { addButton, followName, formRow, removeButton, section, summary } from "./rows.js";
import { TEXT } from "./values.js";

/** @import { Field } from "./fields.js" */
/** @import { Part } from "./parts.js" */

/**
 * @typedef {object} Listeners
 * @property {() => void} onEdit
 * @property {(focus: string, loss?: string) => void} onReshape With the JSON pointer to focus, and what was removed.
 */

/** @typedef {{ table: Part, pointer: string, depth: number }} Place A table within the form's. */

const NAME = { path: "name", label: "Name in rules", kind: TEXT };

/**
 * The parts whose further fields are shown. It outlasts a form, which is built again when a row is added.
 * @type {WeakSet<Part>}
 */
const unfolded = new WeakSet();

export class TableForm {
  #listeners;
  /**
   * What shows the folded fields under each JSON pointer.
   * @type {Map<string, () => void>}
   */
  #unfolders = new Map();

  /**
   * @param {Part} table
   * @param {Listeners} listeners
   */
  constructor(table, listeners) {
    this.#listeners = listeners;
    const top = { table, pointer: "", depth: 0 };
    const inputs = new Inputs(table, "", listeners.onEdit);
    const [, ...unweighted] = fields.ENTRY_CELLS;
    this.content = [
      section("Entries", fields.ENTRY_CELLS, this.#entryRows(top, "entries"), [
        this.#adder("Add an entry", top, "entries", { item: "New item" }),
        this.#adder("Add a group", top, "entries", {
          name: "New group",
          table: { entries: [{ item: "New item" }] },
        }),
        this.#adder("Add a table", top, "entries", { table: "" }),
      ]),
      section("Pity", fields.RULE_CELLS, this.#ruleRows(top), this.#ruleAdder(top)),
      section(
        "On every roll",
        [{ label: "" }, ...unweighted],
        this.#entryRows(top, "guaranteed"),
        this.#adder("Add a drop", top, "guaranteed", { item: "New item" }),
      ),
      section("Vars", fields.VAR_CELLS, this.#varRows(top), this.#varAdder(table)),
      h("h3", {}, "Rolling"),
      h("div", { class: "field-grid" }, inputs.labelled(fields.ROLL_FIELDS)),
      h("h3", {}, "In the game"),
      h("div", { class: "field-grid" }, inputs.labelled(fields.LIVE_FIELDS)),
      h("p", { class: "hint" }, `Times are in ${ZONE}.`),
    ];
  }

  /**
   * Shows a field that may be folded away.
   * @param {string} pointer
   */
  reveal(pointer) {
    for (const [place, unfold] of this.#unfolders) if (`${pointer}/`.startsWith(`${place}/`)) unfold();
  }

  /**
   * @param {string} label
   * @param {Place} place
   * @param {string} list
   * @param {Part | (() => Part)} fresh
   */
  #adder(label, { table, pointer }, list, fresh) {
    return addButton(label, () => {
      const length = (table[list] ??= []).push(typeof fresh === "function" ? fresh() : fresh);
      this.#listeners.onReshape(`${pointer}/${list}/${length - 1}`);
    });
  }

  /**
   * A new rule is for the rarest entry that has none.
   * @param {Place} place
   */
  #ruleAdder(place, label = "Add a rule") {
    return this.#adder(label, place, "pity", () => {
      const taken = new Set(place.table.pity?.map(nameOf));
      const [rarest] = /** @type {Part[]} */ (place.table.entries ?? [])
        .filter((entry) => nameOf(entry) && !taken.has(nameOf(entry)))
        .sort((one, other) => Number(one.weight ?? 1) - Number(other.weight ?? 1));
      return { item: nameOf(rarest ?? {}), after: 10, ...(place.depth > 0 && { nested: true }) };
    });
  }

  /** @param {Part} table */
  #varAdder(table) {
    return addButton("Add a var", () => {
      let count = 1;
      while (table.vars?.[`var${count}`]) count++;
      table.vars = { ...table.vars, [`var${count}`]: {} };
      this.#listeners.onReshape(`/vars/var${count}`);
    });
  }

  /**
   * @param {Place} place
   * @param {string} list
   * @returns {HTMLElement[]}
   */
  #entryRows(place, list) {
    return /** @type {Part[]} */ (place.table[list] ?? []).flatMap((entry, index) => {
      const inputs = new Inputs(entry, `${place.pointer}/${list}/${index}`, this.#listeners.onEdit);
      const called = () => nameOf(entry) || "nothing";
      const name = called();
      const isGroup = isObject(entry.table);
      const [path, label] = isGroup
        ? ["name", "Group"]
        : "table" in entry
          ? ["table", "Table"]
          : ["item", "Item"];
      const first = inputs.cell({
        path,
        label,
        kind: TEXT,
        fallback: { item: "Nothing", table: "Table id" }[path],
      });
      first.ariaLabel = `${label} ${name}`;
      first.classList.toggle("group", path !== "item");
      const cells = fields.ENTRY_CELLS.map((field) =>
        list === "guaranteed" && field.path === "weight"
          ? h("span", { class: "hint" }, place.depth > 0 && "always")
          : inputs.cell(field, name),
      );
      const inner = { table: entry.table, pointer: `${inputs.pointer}/table`, depth: place.depth + 1 };
      const folded = isGroup ? fields.ENTRY_FIELDS : [...fields.ENTRY_FIELDS, NAME];
      const row = this.#row(place, list, index, [first, ...cells], called);
      const more = this.#fold(row, entry, inputs, folded, called, isGroup ? inner : undefined);
      followName([row, more], called);
      return [row, more, ...(isGroup ? ENTRY_LISTS.flatMap((each) => this.#entryRows(inner, each)) : [])];
    });
  }

  /**
   * The table's rules, then those of the tables inside it.
   * @param {Place} top
   */
  #ruleRows(top) {
    return placesIn(top).flatMap((place) =>
      /** @type {Part[]} */ (place.table.pity ?? []).flatMap((rule, index) => {
        const inputs = new Inputs(rule, `${place.pointer}/pity/${index}`, this.#listeners.onEdit);
        const name = nameOf(rule);
        const first = inputs.cell({ path: "item", label: "Entry", kind: TEXT, fallback: "Entry" });
        first.ariaLabel = `Entry of the rule of ${name}`;
        const cells = fields.RULE_CELLS.map((field) => inputs.cell(field, name));
        const called = () => `the rule of ${nameOf(rule)}`;
        const row = this.#row(place, "pity", index, [first, ...cells], called);
        const more = this.#fold(row, rule, inputs, fields.RULE_FIELDS, called);
        followName([row, more], () => nameOf(rule));
        return [row, more];
      }),
    );
  }

  /** @param {Place} top */
  #varRows(top) {
    return placesIn(top).flatMap((place) =>
      Object.keys(place.table.vars ?? {}).map((name) => this.#varRow(place, name)),
    );
  }

  /**
   * @param {Place} place
   * @param {string} name
   */
  #varRow({ table, pointer, depth }, name) {
    const { onEdit, onReshape } = this.#listeners;
    const inputs = new Inputs(table.vars[name], `${pointer}/vars/${pointerPart(name)}`, onEdit);
    const first = h("input", { value: name, "aria-label": `Var ${name}`, "data-pointer": inputs.pointer });
    const cells = fields.VAR_CELLS.map((field) => inputs.cell(field, name));
    first.addEventListener("input", () => {
      const typed = first.value.trim();
      if (!typed || Object.hasOwn(table.vars, typed)) return;
      const pairs = Object.entries(table.vars).map(([key, each]) => [key === name ? typed : key, each]);
      table.vars = Object.fromEntries(pairs);
      name = typed;
      first.dataset.pointer = `${pointer}/vars/${pointerPart(name)}`;
      cells.forEach(
        (cell, at) => (cell.dataset.pointer = `${first.dataset.pointer}/${fields.VAR_CELLS[at].path}`),
      );
      onEdit();
    });
    first.addEventListener("blur", () => {
      if (first.value.trim() !== name) toast("A var needs a name that no other has");
      first.value = name;
    });
    const remove = removeButton(`the var ${name}`, () => {
      delete table.vars[name];
      onReshape("/vars", `Removed the var ${name}`);
    });
    const row = formRow(depth, [first, ...cells, h("span"), remove]);
    followName([row], () => name);
    return row;
  }

  /**
   * @param {Place} place
   * @param {string} list
   * @param {number} index
   * @param {HTMLElement[]} cells
   * @param {() => string} called
   */
  #row({ table, pointer, depth }, list, index, cells, called) {
    const remove = removeButton(called(), () => {
      table[list].splice(index, 1);
      this.#listeners.onReshape(`${pointer}/${list}/${Math.max(index - 1, 0)}`, `Removed ${called()}`);
    });
    return formRow(depth, [...cells, remove]);
  }

  /**
   * Gives a row a button that shows its further fields. While they are folded, a line says which are set.
   * @param {HTMLElement} row
   * @param {Part} part
   * @param {Inputs} inputs
   * @param {Field[]} folded
   * @param {() => string} called
   * @param {Place} [group] The entry's inline table.
   */
  #fold(row, part, inputs, folded, called, group) {
    const element = h("div", { class: "form-more", "--depth": row.style.getPropertyValue("--depth") });
    const show = (/** @type {boolean} */ isOpen) => {
      unfolded[isOpen ? "add" : "delete"](part);
      toggle.ariaExpanded = String(isOpen);
      if (!isOpen)
        return fill(element, summary(part, folded), group && summary(group.table, fields.ROLL_FIELDS));
      fill(
        element,
        h(
          "div",
          { class: "field-grid" },
          inputs.labelled(folded, called()),
          group && this.#groupFields(group, called()),
        ),
      );
    };
    const toggle = button(icon("more"), () => show(!unfolded.has(part)), {
      class: "quiet",
      "aria-label": `More about ${called()}`,
    });
    row.lastChild?.before(toggle);
    const paths = folded.map(({ path }) => (path === "ramp/max" ? path : path.split("/")[0]));
    if (group) paths.push(...fields.ROLL_FIELDS.map(({ path }) => `table/${path.split("/")[0]}`));
    for (const path of paths)
      this.#unfolders.set(`${inputs.pointer}/${path}`, () => unfolded.has(part) || show(true));
    show(unfolded.has(part));
    return element;
  }

  /**
   * @param {Place} group
   * @param {string} name
   */
  #groupFields(group, name) {
    const inputs = new Inputs(group.table, group.pointer, this.#listeners.onEdit);
    const adders = [
      this.#adder("Add an entry to it", group, "entries", { item: "New item" }),
      this.#ruleAdder(group, "Add a rule to it"),
    ];
    return [...inputs.labelled(fields.ROLL_FIELDS, name), h("div", { class: "form-adders" }, adders)];
  }
}

/**
 * The table, and the inline tables that have rows in the form.
 * @param {Place} top
 * @returns {Place[]}
 */
function placesIn(top) {
  const groups = [...partsOf(top.table)].filter(
    ({ part, pointer }) => isObject(part.table) && !/\/(otherwise|attributes)/.test(pointer),
  );
  return [
    top,
    ...groups.map(({ part, pointer }) => ({ table: part.table, pointer: `${pointer}/table`, depth: 1 })),
  ];
}
