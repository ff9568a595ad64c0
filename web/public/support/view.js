import { StoredLoader } from "../shell/stored.js";
import { card, field, segments } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { empty } from "../ui/status.js";
import { FIND_REASON, findRolls } from "./ledger.js";
import { ReceiptCheck } from "./receipt.js";
import { rowDetail } from "./row.js";

/** @import { Context } from "../shell/frame.js" */

/** @type {[string, string][]} */
const WAYS = [
  ["player", "Player"],
  ["order", "Order number"],
  ["id", "Roll id"],
];

/** @type {import("../shell/frame.js").View} */
export const view = {
  title: "Support",
  summary: "Find a roll, and see why it gave what it gave.",
  defaults: { by: "player", text: "", roll: "", receipts: "", commitment: "", client_seed: "" },
  mount: (context) => new SupportView(context),
};

class SupportView {
  #link;
  #finder;
  #reader;
  #receipts;
  #found = h("div", { class: "loadable stack" });
  #row = h("div", { class: "loadable stack row-detail", tabindex: -1 });

  /** @param {Context} context */
  constructor(context) {
    const { link, signal } = context;
    this.#link = link;
    this.#finder = new StoredLoader(this.#found, signal, FIND_REASON);
    this.#reader = new StoredLoader(this.#row, signal, "A whole roll needs a key with the support scope.");
    this.#receipts = new ReceiptCheck(context);

    const input = h("input", {
      value: link.get("text"),
      required: true,
      autocomplete: "off",
      spellcheck: false,
    });
    const form = h(
      "form",
      { class: "row" },
      h("div", { class: "grow" }, field("Find", input)),
      h("button", { class: "primary" }, "Look up"),
    );
    const lookUp = () => {
      link.set({ text: input.value, roll: link.get("by") === "id" ? input.value.trim() : "" });
      this.#find();
      this.#showRow();
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      lookUp();
    });
    const ways = segments("Find by", WAYS, link.get("by"), (by) => {
      link.set({ by });
      lookUp();
    });
    this.element = h(
      "div",
      { class: "columns support-view" },
      card("Rolls", ways, form, this.#found),
      h("div", { class: "stack" }, card("Why it gave that", null, this.#row), this.#receipts.element),
    );
    this.#find();
    this.#showRow();
  }

  requests() {
    const [text, roll] = ["text", "roll"].map((name) => encodeURIComponent(this.#link.get(name)));
    const lists = {
      player: [`/v1/players/${text}/counters`, `/v1/players/${text}/rolls`],
      order: [`/v1/orders/${text}`],
    };
    const paths = [
      ...((text && lists[/** @type {"player"} */ (this.#link.get("by"))]) || []),
      ...(roll ? [`/v1/rolls/${roll}`] : []),
    ];
    return paths.map((path) => ({ path, usesKey: true }));
  }

  #find() {
    const [by, text] = [this.#link.get("by"), this.#link.get("text")];
    if (!text || by === "id") {
      const advice =
        "A player's id gives their counters and every roll. An order number is the key that your backend sent with a roll.";
      return this.#finder.show(empty(advice));
    }
    const search = { by, text, onChoose: this.#choose, chosen: () => this.#link.get("roll") };
    this.#finder.run(async (client, signal) => {
      fill(this.#found, await findRolls(client, search, signal));
      const rolls = this.#found.querySelectorAll("[data-roll]");
      if (by === "order" && rolls.length === 1 && !search.chosen())
        this.#found.querySelector("button")?.click();
    });
  }

  /** @param {string} id */
  #choose = (id) => {
    this.#link.set({ roll: id });
    for (const each of this.#found.querySelectorAll("button"))
      each.ariaCurrent = String(each.dataset.roll === id);
    this.#showRow();
    this.#row.focus();
  };

  #showRow() {
    const id = this.#link.get("roll");
    if (!id) return this.#reader.show(empty("Choose a roll to see its counters, its tags and every result."));
    this.#reader.run(async (client, signal) => {
      fill(
        this.#row,
        rowDetail(await client.getRoll(id, { signal }), (receipt) => this.#receipts.check(receipt)),
      );
    });
  }
}
