// The settings of terrain and maps, and the controls that edit them in the link.

import { checkbox, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { FieldError } from "../ui/fault.js";

/** @import { Link } from "../shell/link.js" */

/**
 * @typedef {object} Setting
 * @property {string} name In the link.
 * @property {string} label
 * @property {string} value At first, and in an address that leaves it out. So it never changes after a release.
 * @property {string} [suggested] The choice that takes the place of `value` when an edit reveals the setting.
 * @property {string} [pointer] Its place in a request, if that is not its name.
 * @property {string[]} [choices]
 * @property {[min: number, max: number, step: number]} [range] The slider's; the field takes any number.
 * @property {boolean} [isPositive] For what the page works with before the server can refuse it.
 * @property {"switch" | "text"} [kind]
 * @property {string} [placeholder] What it means when empty. Without one, it must not be empty.
 * @property {(link: Link) => boolean} [when] Whether it has any effect.
 */

/** @typedef {[title: string, settings: Setting[]][]} Groups */

/** @param {Groups} groups */
export function defaultsOf(groups) {
  return Object.fromEntries(
    groups.flatMap(([, settings]) => settings.map(({ name, value }) => [name, value])),
  );
}

/** @param {Setting} setting */
function pointerOf({ name, pointer }) {
  return pointer ?? `/${name}`;
}

/**
 * The settings in effect, by the last part of their pointers.
 * @param {Setting[]} settings
 * @param {Link} link
 * @returns {Record<string, any>}
 */
export function valuesOf(settings, link) {
  const used = settings.filter(({ name, when, kind, placeholder }) => {
    const isLeftOut = kind === "switch" || (placeholder && link.get(name) === "");
    return !isLeftOut && (when?.(link) ?? true);
  });
  const pairs = used.map((setting) => {
    const pointer = pointerOf(setting);
    const key = pointer.slice(pointer.lastIndexOf("/") + 1);
    const text = link.get(setting.name);
    if (setting.choices || setting.kind) return [key, text];
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isFinite(value) && (value > 0 || !setting.isPositive)) return [key, value];
    const example = setting.value && `, such as ${setting.value}`;
    throw new FieldError(
      pointer,
      `\`${key}\` needs a number${setting.isPositive ? " above 0" : ""}${example}`,
    );
  });
  return Object.fromEntries(pairs);
}

/**
 * @param {Groups} groups
 * @param {Link} link
 * @param {() => void} onChange
 */
export function settingsPanel(groups, link, onChange) {
  /** @type {[Setting, HTMLElement][]} */
  const controls = [];
  const reveal = () => controls.forEach(([{ when }, element]) => (element.hidden = !(when?.(link) ?? true)));
  const suggest = () => {
    for (const [{ name, value, suggested, when }, element] of controls) {
      const choice = element.querySelector("select");
      if (choice && suggested && element.hidden && when?.(link) && choice.value === value)
        link.set({ [name]: (choice.value = suggested) });
    }
  };
  const sections = groups.map(([title, settings]) => {
    const elements = settings.map((setting) => {
      const element = control(setting, link.get(setting.name), (value) => {
        link.set({ [setting.name]: value });
        suggest();
        reveal();
        onChange();
      });
      element.querySelector("input, select")?.setAttribute("data-pointer", pointerOf(setting));
      controls.push([setting, element]);
      return element;
    });
    return h("div", { class: "settings", role: "group", "aria-label": title }, h("h2", {}, title), elements);
  });
  reveal();
  return { sections, reveal };
}

/**
 * @param {Setting} setting
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
function control({ label, choices, range, kind, placeholder }, value, onChange) {
  if (choices) return field(label, select(choices, value, onChange));
  if (kind === "switch") return checkbox(label, value === "on", (isOn) => onChange(isOn ? "on" : "off"));
  const input = h("input", {
    type: kind ?? "number",
    step: kind ? undefined : "any",
    value,
    placeholder,
    class: "number",
  });
  const [min, max, step] = range ?? [];
  const slider =
    range && h("input", { type: "range", min, max, step, value, tabindex: -1, "aria-hidden": true });
  input.addEventListener("input", () => {
    if (slider && input.value) slider.value = input.value;
    // A browser gives text that is no number as an empty value, which may have a meaning.
    onChange(input.validity.badInput ? "NaN" : input.value);
  });
  slider?.addEventListener("input", () => onChange((input.value = slider.value)));
  // The field steps by the slider's step, which `step="any"` would not.
  input.addEventListener(
    "keydown",
    ({ key }) => key.startsWith("Arrow") && step && (input.step = String(step)),
  );
  input.addEventListener("keyup", () => kind || (input.step = "any"));
  return h("div", { class: "slider", "data-row": true }, field(label, input), slider);
}
