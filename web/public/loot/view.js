import { RollhouseError, stringifyJson } from "../../client/index.js";
import { acceptDrops, fileChooser } from "../files/chooser.js";
import { publishTables } from "../publish/publish.js";
import { choosePublished } from "../publish/published.js";
import { openWith } from "../shell/link.js";
import { client, hasAccess, keyed, needsKey, onKeyChange, post, refusalOf } from "../shell/server.js";
import { keyNotice } from "../shell/stored.js";
import { button, card } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Fault, FieldError, pointerPart } from "../ui/fault.js";
import { empty, isOutage, Loader, TYPING_PAUSE_MS } from "../ui/status.js";
import { worded } from "../ui/wording.js";
import { Draft, draftValues, STORED_REASON } from "./draft.js";
import { Editor } from "./editor.js";
import { LABELS } from "./fields.js";
import { drops, rates, wait } from "./odds.js";
import { playerCard } from "./player.js";
import { Question, RARE } from "./question.js";
import { chooseRecipe, emptyTable, HERO_BANNER } from "./recipes.js";
import { Solver } from "./solver.js";

/** @import { Context } from "../shell/frame.js" */

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/^line 1, /, ""],
  [/use a probability from 0 to 1 \(5% is 0.05\)/, "use one from 0% to 100%, such as 5% or 0.05"],
];

/** @type {import("../shell/frame.js").View} */
export const view = {
  title: "Loot",
  summary: "Edit a table and see what players will really get, before you publish it.",
  defaults: {
    seed: "1234",
    editor: "form",
    figure: "mean",
    wanted: "",
    within: "",
    player: "",
    ...draftValues({ tables: new Map([["hero-banner", HERO_BANNER]]) }),
  },
  mount: (context) => new LootView(context),
};

class LootView {
  #context;
  #draft;
  #editor;
  #question;
  #solver;
  #fault;
  #loader;
  #results;
  #loading = Promise.resolve();
  /** @type {import("../shell/curl.js").ShownRequest[]} */
  #requests = [];
  #wait = h("div", { class: "stack" });
  #rates = h("div", { class: "stack" });
  #sample = h("div");
  element = h("div", { class: "stack" });

  /** @param {Context} context */
  constructor(context) {
    const { link, signal } = context;
    const onEdit = () => this.#update(TYPING_PAUSE_MS);
    this.#context = context;
    this.#draft = new Draft(link);
    const editor = (this.#editor = new Editor(this.#draft, link, onEdit));
    this.#question = new Question(link, onEdit);
    this.#solver = new Solver(context, (places, value, label) => {
      for (const place of places) this.#draft.put(place, value);
      this.#changed(label);
      this.#solver.element.querySelector("button")?.focus();
    });
    this.#fault = new Fault(this.element, {
      base: "/table",
      repeats: true,
      phrases: PHRASES,
      get labels() {
        return editor.form && LABELS;
      },
    });
    this.#fault.element.classList.add("editor-fault");
    this.#results = h(
      "div",
      { class: "loadable stack loot-results" },
      card("Players still without it", this.#question.waits, this.#question.content, this.#wait),
      this.#solver.element,
      card("Rates", null, this.#rates, h("h3", {}, "Ten rolls of a new player"), this.#sample),
    );
    this.#loader = new Loader(this.#results, signal);
    const columns = h("div", { class: "columns loot-view" }, this.#editorCard(), this.#results);
    fill(this.element, playerCard(context), columns);
    onKeyChange(() => this.#update(), signal);
    this.#update();
  }

  onSeed() {
    this.#update();
  }

  requests() {
    return this.#requests;
  }

  #editorCard() {
    const editor = this.#editor;
    const toFiles = (/** @type {string} */ label, /** @type {Record<string, string>} */ values) =>
      openWith("files", label, values);
    const sources = [
      button("New table", () => this.#open(async () => emptyTable())),
      button("Recipes…", () => this.#open(chooseRecipe)),
      button("Open…", () => this.#open(choosePublished)),
    ];
    const publish = button("Review and publish", () => this.#publish(), { class: "primary" });
    const element = card(
      "Table",
      editor.modes,
      h("div", { class: "chips" }, sources),
      h("div", { class: "editor-name" }, h("div", { class: "row" }, editor.name, publish), editor.origin),
      this.#fault.element,
      editor.body,
      fileChooser(toFiles),
    );
    acceptDrops(element, toFiles);
    return element;
  }

  /** @param {() => Promise<import("./draft.js").Source | undefined>} find */
  async #open(find) {
    try {
      const source = await find();
      if (!source || this.#context.signal.aborted) return;
      const values = draftValues(source);
      this.#context.link.replace(`Opened ${values.id}`, values);
      this.#context.remount();
      /** @type {HTMLElement | null} */ (document.querySelector(".editor-name :is(input, select)"))?.focus();
    } catch (error) {
      await this.#report(error, () => this.#open(find));
    }
  }

  async #publish() {
    const draft = this.#draft;
    try {
      if (!draft.id) throw new FieldError("/id", "`id` is empty; give the table one");
      await publishTables(draft, {
        check: (signal) => this.#check(signal),
        onChange: (source, loss) => {
          Object.assign(draft, source);
          this.#changed(loss);
        },
      });
    } catch (error) {
      // Publishing points into `{id: table}`.
      const own = `/${pointerPart(draft.id)}/`;
      if (error instanceof RollhouseError)
        error.pointer = error.pointer?.startsWith(own)
          ? `/table/${error.pointer.slice(own.length)}`
          : undefined;
      await this.#report(error, () => this.#publish());
    }
  }

  /**
   * Shows a change of the draft that did not come from the editor.
   * @param {string} [loss]
   */
  #changed(loss) {
    this.#draft.typed = "";
    this.#draft.save(loss);
    this.#editor.show();
    this.#update();
  }

  /**
   * Odds that are still on their way would clear the error when they came.
   * @param {unknown} error
   * @param {() => unknown} retry
   */
  async #report(error, retry) {
    await this.#loading;
    this.#blame(error, retry);
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} retry
   * @param {boolean} [retriesAlone]
   */
  #blame(error, retry, retriesAlone) {
    const { pointer = "" } = /** @type {{ pointer?: string }} */ (error);
    this.#editor.form?.reveal(pointer.replace(/^\/table/, ""));
    this.#fault.show(error, retry, retriesAlone);
  }

  /** @param {number} [pauseMs] */
  #update(pauseMs) {
    this.#requests = [];
    this.#solver.offer();
    /** @type {(error: unknown, retry: () => void) => void} */
    const onError = (error, retry) => {
      this.#blame(error, retry, true);
      if (needsKey(error)) fill(this.#fault.element, keyNotice(`${refusalOf(error)} ${STORED_REASON}`));
      this.#results.classList.add("stale");
      if (!this.#wait.hasChildNodes()) fill(this.#wait, empty("The odds appear once the table is valid."));
    };
    this.#loading = this.#loader.run((signal) => this.#load(signal), { pauseMs, onError });
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    this.#editor.check();
    const { table, usesStored } = this.#draft.whole();
    if (usesStored && !hasAccess())
      throw new RollhouseError({ code: "unauthorized", status: 401, detail: "" });
    const server = usesStored ? keyed() : client;
    await this.#check(signal);
    const tags = this.#question.tags();
    const seed = this.#context.link.get("seed");
    const sampled = { table, tags, count: 10, merge: true, pity: {}, stock: {}, group: "sample", seed };
    const plain = await server.lootOdds({ table, tags }, { signal });
    const request = { table, tags, ...this.#question.ask(table, plain) };
    const [odds, sample] = await Promise.all([
      request.target ? server.lootOdds(request, { signal }) : plain,
      server.loot(sampled, { signal }).catch(whyNotRolled),
    ]);
    const rare = new Set(
      odds.items.filter(({ chance }) => (chance ?? 1) < RARE).map(({ item }) => stringifyJson(item)),
    );
    fill(this.#wait, wait(odds));
    fill(this.#rates, rates(odds));
    fill(
      this.#sample,
      "results" in sample ? drops(sample.results, (item) => rare.has(stringifyJson(item))) : sample,
    );
    this.#solver.offer({ request, usesStored });
    this.#requests = [
      { path: "/v1/loot/odds", json: request, usesKey: usesStored },
      { path: "/v1/loot", json: sampled, usesKey: usesStored },
    ];
    this.#fault.clear();
    this.#results.classList.remove("stale");
  }

  /**
   * Has the server read the JSON as it was typed, since parsing it here hides a repeated field.
   * @param {AbortSignal} signal
   */
  async #check(signal) {
    const draft = this.#draft;
    this.#editor.check();
    if (!draft.typed) return;
    const body = new Blob([`{"count": 0, "table": ${draft.typed}}`], { type: "application/json" });
    // The odds find any other fault, and know the draft's other tables.
    await post("/v1/loot", { body, signal }).catch((error) => {
      if (isOutage(error) || error.code === "repeated_field") throw error;
    });
    signal.throwIfAborted();
    draft.typed = "";
    draft.save();
  }
}

/**
 * A table may refuse a new player or run out, and a key may read without rolling. The odds still hold.
 * @param {unknown} error
 */
function whyNotRolled(error) {
  if (!(error instanceof RollhouseError) || ![403, 409].includes(error.status)) throw error;
  return h("p", { class: "hint" }, worded(`They cannot be made: ${error.detail}`));
}
