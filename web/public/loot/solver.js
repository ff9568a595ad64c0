// Finds the weight, chance or rule that gives a wanted figure, and puts it in the draft.

import { linkedInput, linkedValue } from "../shell/linked.js";
import { client, withKey } from "../shell/server.js";
import { button, card, field, select } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { Fault, FieldError } from "../ui/fault.js";
import { itemName, number, percent } from "../ui/format.js";
import { Loader } from "../ui/status.js";
import { STORED_REASON } from "./draft.js";
import { nameOf, partsOf } from "./parts.js";
import { CHANCE, NUMBER } from "./values.js";

/** @import { Rollhouse, Schemas } from "../../client/index.js" */
/** @typedef {{ request: Schemas["LootOddsRequest"], usesStored: boolean }} Asked */

const OFFERED_MAX = 500;
const FIELD_NAMES = { after: "Ceiling", step: "Step", weight: "Weight", chance: "Chance" };

/** @type {[string, string][]} */
const FIGURES = [
  ["mean", "Mean wait"],
  ["median", "Median wait"],
  ["p90", "Wait of 90%"],
  ["p99", "Wait of 99%"],
  ["rate", "Amount per 100 rolls"],
  ["chance", "Chance within…"],
];

export class Solver {
  #link;
  #onApply;
  #loader;
  #fault;
  /** @type {Asked | undefined} */
  #asked;
  #vary = select([], "", () => {});
  #varyField = h("div", { class: "solver-vary" });
  #answer = h("div", { class: "loadable solver-answer" });

  /**
   * @param {import("../shell/frame.js").Context} context
   * @param {(places: string[], value: number, label: string) => void} onApply
   */
  constructor({ link, signal }, onApply) {
    this.#link = link;
    this.#onApply = onApply;
    this.#loader = new Loader(this.#answer, signal);
    const forget = () => this.#forget();
    const within = field("Rolls", linkedInput(link, "within", "100", forget));
    within.hidden = link.get("figure") !== "chance";
    const figure = select(FIGURES, link.get("figure"), (value) => {
      link.set({ figure: value });
      within.hidden = value !== "chance";
      forget();
    });
    const form = h(
      "form",
      { class: "row solver" },
      this.#varyField,
      field("So that the", figure),
      within,
      field("Is", linkedInput(link, "wanted", "", forget)),
      h("button", {}, "Solve"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const onError = this.#fault.show.bind(this.#fault);
      this.#loader.run((signal) => this.#solve(signal), { onError });
    });
    this.#fault = new Fault(form, { labels: { wanted: "The wanted figure", within: "Rolls" } });
    this.element = card("Solve for the target", null, form, this.#fault.element, this.#answer);
  }

  /** @param {Asked} [asked] The question on the screen. Without one, the table has changed and its odds are to come. */
  offer(asked) {
    this.#asked = asked;
    this.#forget();
    if (!asked) return;
    const { table, target } = asked.request;
    const all = unknowns(/** @type {Schemas["LootTable"]} */ (table));
    const name = itemName([target ?? ""].flat()[0]);
    const chosen =
      all.find(({ key }) => key === this.#link.get("vary")) ?? all.find((each) => each.name === name);
    const offered = all.filter((each, index) => index < OFFERED_MAX || each === chosen);
    this.#vary = select(
      offered.map(({ key, label }) => [key, label]),
      chosen?.key ?? "",
      (vary) => {
        this.#link.set({ vary });
        this.#forget();
      },
      { "aria-label": "Change" },
    );
    refill(this.#varyField, field("Change", this.#vary));
  }

  /** An answer holds only for the table and the question that it was found for. */
  #forget() {
    this.#fault.clear();
    this.#loader.run(async () => fill(this.#answer));
  }

  #goal() {
    const figure = this.#link.get("figure");
    const wanted = linkedValue(this.#link, "wanted", figure === "chance" ? CHANCE : NUMBER);
    if (wanted === undefined) throw new FieldError("/wanted", "`wanted` is empty; type it");
    if (figure === "chance")
      return { chance: wanted, within: linkedValue(this.#link, "within", NUMBER) ?? 100 };
    return { [figure]: figure === "rate" ? wanted / 100 : wanted };
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    this.#fault.clear();
    if (!this.#asked?.request.target) throw new Error("the solver needs a valid table and a target");
    const { request, usesStored } = this.#asked;
    const [, kind, name] = /^(\w+):(.*)$/s.exec(this.#vary.value) ?? [];
    const vary = { field: /** @type {Schemas["LootUnknownField"]} */ (kind), name };
    const want = this.#goal();
    const solve = (/** @type {Rollhouse} */ server) =>
      server.lootSolve({ ...request, vary, want }, { signal });
    const { value, reached, places } = await (usesStored ? withKey(STORED_REASON, solve) : solve(client));

    const label = this.#vary.selectedOptions[0].text;
    const shown = kind === "chance" || kind === "step" ? CHANCE.show(value) : String(value);
    const figure = "chance" in want ? percent(reached) : number("rate" in want ? reached * 100 : reached);
    const apply = button("Apply", () => this.#onApply(places, value, `Set ${label} to ${shown}`), {
      class: "primary",
    });
    const sentence = h(
      "p",
      { role: "status" },
      `${label} `,
      h("b", {}, shown),
      " gives ",
      h("b", {}, figure),
      ".",
    );
    fill(this.#answer, sentence, apply);
  }
}

/**
 * What the solver can change, rules first.
 * @param {Schemas["LootTable"]} table
 */
function unknowns(table) {
  const parts = [...partsOf(table)].filter(({ part }) => nameOf(part));
  /** @type {(kind: keyof typeof FIELD_NAMES, isOffered: (each: (typeof parts)[0]) => unknown) => { key: string, name: string, label: string }[]} */
  const ofKind = (kind, isOffered) =>
    parts.filter(isOffered).map(({ part, list }) => {
      const name = nameOf(part);
      return {
        key: `${kind}:${(list === "pity" && part.key) || name}`,
        name,
        label: `${FIELD_NAMES[kind]} of ${name}`,
      };
    });
  const all = [
    ...ofKind("after", ({ list }) => list === "pity"),
    ...ofKind("step", ({ part }) => part.ramp),
    ...ofKind("weight", ({ list }) => list === "entries"),
    ...ofKind("chance", ({ part, list }) => list === "guaranteed" || "chance" in part),
  ];
  return [...new Map(all.map((each) => [each.key, each])).values()];
}
