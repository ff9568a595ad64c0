import { recall, remember } from "./memory.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {{ label: string, values: Values }} Step */

/** Some browsers open no longer address. */
export const LINK_LENGTH_MAX = 2 ** 20;
const STEPS_MAX = 50;
/** So that old drafts leave room in the tab's storage for the present ones. */
const STEPS_LENGTH_MAX = 2 ** 19;

/**
 * The views whose work fits neither the address nor the storage.
 * @type {Set<string>}
 */
const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Goes to another view, and replaces some of its values there. They wait in the tab until that view has loaded, since
 * they may be the only copy of a draft.
 * @param {string} view
 * @param {string} label
 * @param {Values} values
 */
export function openWith(view, label, values) {
  remember(`handed-${view}`, { label, values });
  location.hash = `#/${view}`;
}

/**
 * A view's work, kept in the tab's memory and after the `#` of the address, which browsers never send to a server.
 * Only the names in a view's defaults are ever written, and a key is none of them.
 */
export class Link {
  #view;
  #defaults;
  #left;
  /** @type {Values} */
  #values;
  /** @type {{ undo: Step[], redo: Step[] }} */
  #steps;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #address = location.hash;
  /**
   * Called when the steps change, with the label of one that the user should be told of.
   * @type {(news?: string) => void}
   */
  onSteps = () => {};

  /**
   * @param {string} view
   * @param {Values} defaults
   * @param {AbortSignal} left After this, a late reply changes nothing.
   */
  constructor(view, defaults, left) {
    this.#view = view;
    this.#defaults = defaults;
    this.#left = left;
    this.#values = { ...defaults, ...recall(`view-${view}`) };
    this.#steps = recall(`steps-${view}`) ?? { undo: [], redo: [] };
  }

  /** @param {string} query The address's. Without one, the view stays as it was left. */
  open(query) {
    /** @type {Step | null} */
    const handed = recall(`handed-${this.#view}`);
    if (handed) {
      remember(`handed-${this.#view}`, null);
      this.replace(handed.label, handed.values);
    }
    const given = [...new URLSearchParams(query)].filter(([name]) => Object.hasOwn(this.#defaults, name));
    const values = query ? { ...this.#defaults, ...Object.fromEntries(given) } : this.#values;
    const differs = (/** @type {Values} */ other) =>
      Object.keys(this.#defaults).some((name) => other[name] !== this.#values[name]);
    if (differs(values) && differs(this.#defaults)) this.replace("Opened a link", values);
    else this.set(values);
  }

  /** @param {string} name */
  get(name) {
    return this.#values[name];
  }

  /** @param {Values} values */
  set(values) {
    if (this.#left.aborted) return;
    Object.assign(this.#values, values);
    const changed = this.#pick((name) => this.#values[name] !== this.#defaults[name]);
    const isStored = remember(`view-${this.#view}`, changed);
    const hash = this.#hash(changed);
    const fits = hash.length <= LINK_LENGTH_MAX;
    if (isStored || fits) unsaved.delete(this.#view);
    else unsaved.add(this.#view);
    this.#writeAddress(fits ? hash : this.#hash({}));
  }

  /**
   * Sets values in place of work, and offers to undo that.
   * @param {string} label What was done, such as "Opened the example".
   * @param {Values} values
   */
  replace(label, values) {
    this.keep(label, Object.keys(values));
    this.set(values);
    this.onSteps(label);
  }

  /**
   * Makes a step that Undo comes back to.
   * @param {string} label What is about to be done.
   * @param {string[]} [names] The values that it will change.
   */
  keep(label, names = Object.keys(this.#defaults)) {
    const undo = [...this.#steps.undo, { label, values: this.#pick((name) => names.includes(name)) }];
    while (undo.length > STEPS_MAX || (undo.length > 1 && JSON.stringify(undo).length > STEPS_LENGTH_MAX))
      undo.shift();
    this.#steps = { undo, redo: [] };
    this.#saveSteps();
  }

  /** @param {"undo" | "redo"} way */
  nextStep(way) {
    return this.#steps[way].at(-1)?.label;
  }

  /**
   * What this overwrites becomes a step the other way, so that later edits are not lost either.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    const step = this.#steps[way].pop();
    if (!step) return;
    const values = this.#pick((name) => Object.hasOwn(step.values, name));
    this.#steps[way === "undo" ? "redo" : "undo"].push({ label: step.label, values });
    this.set(step.values);
    this.#saveSteps();
  }

  /** An address that spells out every setting, so that it does not depend on this release's examples. */
  get url() {
    const spelt = this.#pick((name) => this.#values[name] !== "" || this.#defaults[name] !== "");
    return `${location.origin}${location.pathname}${this.#hash(spelt)}`;
  }

  #saveSteps() {
    remember(`steps-${this.#view}`, this.#steps);
    this.onSteps();
  }

  /** @param {(name: string) => boolean} isPicked */
  #pick(isPicked) {
    const names = Object.keys(this.#defaults).filter(isPicked);
    return Object.fromEntries(names.map((name) => [name, this.#values[name]]));
  }

  /** @param {Values} values */
  #hash(values) {
    const query = String(new URLSearchParams(values));
    return `#/${this.#view}${query && `?${query}`}`;
  }

  /** @param {string} hash */
  #writeAddress(hash) {
    clearTimeout(this.#timer);
    // The address changes a moment before the view is left.
    if (this.#left.aborted || location.hash !== this.#address) return;
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Browsers limit how often the address may change, and not all of them throw.
    }
    this.#address = location.hash;
    if (this.#address !== hash) this.#timer = setTimeout(() => this.#writeAddress(hash), 1000);
  }
}
