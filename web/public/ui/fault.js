// Shows what is wrong with a form, in its own labels, and marks the field.
// A control names its place in the request with `data-pointer`, a JSON pointer.

import { fill, h } from "./dom.js";
import { messageOf, problem } from "./status.js";
import { worded } from "./wording.js";

/**
 * @typedef {object} FaultOptions
 * @property {string} [base] Taken off the front of an error's pointer.
 * @property {boolean} [repeats] Whether a narrow screen shows the message under the field too.
 * @property {boolean} [retriesAlone]
 * @property {boolean} [marksNamed] Whether a fault that no field holds marks those that its message names.
 */

let faultsMade = 0;

/** @param {string} key */
export function pointerPart(key) {
  return key.replaceAll("~", "~0").replaceAll("/", "~1");
}

/** A fault that the page finds by itself. */
export class FieldError extends Error {
  /**
   * @param {string} pointer
   * @param {string} message
   */
  constructor(pointer, message) {
    super(message);
    this.pointer = pointer;
  }
}

export class Fault {
  element = h("div", { class: "slot", id: `fault-${faultsMade++}` });
  #form;
  #options;
  /** @type {HTMLElement[]} */
  #marked = [];
  #repeat = h("p", { class: "field-fault", "aria-hidden": true });

  /**
   * @param {HTMLElement} form Holds the controls.
   * @param {FaultOptions & import("./wording.js").Wording} [options]
   */
  constructor(form, options = {}) {
    this.#form = form;
    this.#options = options;
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [retry]
   * @param {boolean} [retriesAlone]
   */
  show(error, retry, retriesAlone = this.#options.retriesAlone) {
    this.clear();
    const { base = "", repeats, marksNamed } = this.#options;
    // A fault in a query has no pointer, but its message starts with the name.
    const named = /^`(\w+)`/.exec(messageOf(error));
    const whole = /** @type {{ pointer?: string }} */ (error)?.pointer ?? (named ? `/${named[1]}` : "");
    const pointer = whole.startsWith(base) ? whole.slice(base.length) : whole;
    const controls = /** @type {HTMLElement[]} */ ([...this.#form.querySelectorAll("[data-pointer]")]);
    const held = pointer ? controlsAt(pointer, controls) : [];
    this.#marked = held.length === 0 && marksNamed ? controlsNamed(messageOf(error), controls) : held;

    // Of the fields that share a name, the one that holds the fault is meant, or else the first.
    const labels = { ...labelsOf([...controls.toReversed(), ...held]), ...this.#options.labels };
    if (held.length === 1 && !Object.hasOwn(labels, whole.slice(1)))
      labels[whole.slice(1)] = labelOf(held[0]);
    // A field of JSON holds many places.
    const inner =
      held[0] instanceof HTMLTextAreaElement && pointer.slice(`${held[0].dataset.pointer}/`.length);
    const phrases = [...(this.#options.phrases ?? [])];
    if (inner) phrases.push([/$/, ` (at \`${inner.replaceAll("$", "$$$$")}\`)`]);
    fill(this.element, problem(error, { labels, phrases, retry, retriesAlone }));
    for (const control of this.#marked) {
      control.ariaInvalid = "true";
      control.setAttribute("aria-describedby", this.element.id);
    }
    const first = this.#marked.find((control) => control === document.activeElement) ?? this.#marked[0];
    if (!first || !repeats) return;
    fill(this.#repeat, worded(messageOf(error), { labels, phrases }));
    (first.closest("[data-row]") ?? first.closest(".field") ?? first).after(this.#repeat);
  }

  clear() {
    for (const control of this.#marked.splice(0)) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
    this.#repeat.remove();
    fill(this.element);
  }
}

/**
 * The control that holds the place, or else those that the place holds directly, such as a row's.
 * @param {string} pointer
 * @param {HTMLElement[]} controls
 */
function controlsAt(pointer, controls) {
  const own = (/** @type {HTMLElement} */ control) => control.dataset.pointer ?? "";
  const holders = controls.filter((control) => `${pointer}/`.startsWith(`${own(control)}/`));
  const innermost = holders.sort((one, other) => own(other).length - own(one).length).slice(0, 1);
  if (innermost.length > 0) return innermost;
  return controls.filter((control) => own(control).replace(/\/[^/]*$/, "") === pointer);
}

/**
 * @param {string} message
 * @param {HTMLElement[]} controls
 */
function controlsNamed(message, controls) {
  return controls.filter(
    (control) => message.includes(`\`${nameOf(control)}\``) && !control.closest("[hidden]"),
  );
}

/**
 * The last part of its pointer.
 * @param {HTMLElement} control
 */
function nameOf(control) {
  return control.dataset.pointer?.split("/").pop();
}

/**
 * @param {HTMLElement[]} controls
 * @returns {Record<string, string>}
 */
function labelsOf(controls) {
  return Object.fromEntries(controls.map((each) => [nameOf(each), labelOf(each)]));
}

/** @param {HTMLElement} control */
function labelOf(control) {
  const label = /** @type {HTMLInputElement} */ (control).labels?.[0];
  // A label's own text would take in the options of a list.
  return (
    control.dataset.label ?? control.ariaLabel ?? (label?.querySelector("span") ?? label)?.textContent ?? ""
  );
}
