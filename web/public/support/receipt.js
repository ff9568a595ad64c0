// Verifies the receipts of fair rolls, with what the player kept if they sent it.

import { linkedInput } from "../shell/linked.js";
import { client, withKey } from "../shell/server.js";
import { card, field } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { Fault, FieldError } from "../ui/fault.js";
import { pagedTable, pagesOf } from "../ui/paging.js";
import { Loader } from "../ui/status.js";
import { worded } from "../ui/wording.js";

/** @import { Schemas } from "../../client/index.js" */

/** Found in whatever is pasted, such as a player's mail or a reply's JSON. A commitment looks the same. */
const SIGNED = /\beyJ[\w-]*\.[\w-]+\.[\w-]+/g;
const STATUSES = { proven: ["Proven", "good"], not_proven: ["Not proven", ""], failed: ["Failed", "bad"] };

export class ReceiptCheck {
  #link;
  #loader;
  #fault;
  #receipts;
  #form;
  #result = h("div", { class: "loadable stack" });

  /** @param {import("../shell/frame.js").Context} context */
  constructor({ link, signal }) {
    this.#link = link;
    this.#loader = new Loader(this.#result, signal);
    // A verdict must not stand beside other text than it is about.
    const forget = () => this.#loader.run(async () => fill(this.#result));
    this.#receipts = h(
      "textarea",
      { rows: 3, spellcheck: false, "data-pointer": "/receipts" },
      link.get("receipts"),
    );
    this.#receipts.addEventListener("input", () => {
      link.set({ receipts: this.#receipts.value });
      forget();
    });
    const kept = [
      field("Commitment that the player kept", linkedInput(link, "commitment", "", forget)),
      field("Seed that the player chose", linkedInput(link, "client_seed", "", forget)),
    ];
    this.#form = h(
      "form",
      { class: "stack" },
      field("Receipts", this.#receipts),
      h("div", { class: "field-grid" }, kept),
      h("div", {}, h("button", {}, "Verify")),
    );
    this.#fault = new Fault(this.#form);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#fault.clear();
      fill(this.#result);
      this.#loader.run((signal) => this.#verify(signal), { onError: this.#fault.show.bind(this.#fault) });
    });
    this.element = card("Verify a receipt", null, this.#form, this.#fault.element, this.#result);
  }

  /** @param {string} receipt */
  check(receipt) {
    if (this.#receipts.value) this.#link.keep("Pasted a receipt", ["receipts"]);
    this.#receipts.value = receipt;
    this.#link.set({ receipts: receipt });
    this.#form.requestSubmit();
    this.#form.querySelector("button")?.focus();
  }

  /** @param {AbortSignal} signal */
  async #verify(signal) {
    const signed = this.#link.get("receipts").match(SIGNED) ?? [];
    const receipts = signed.filter((each) => partOf(each, 0)?.typ !== "rollhouse-commitment");
    if (receipts.length === 0)
      throw new FieldError("/receipts", "`receipts` has none; paste the text that starts with eyJ");
    const commitment = this.#link.get("commitment").trim();
    const seed = this.#link.get("client_seed");
    if (Boolean(commitment) !== Boolean(seed)) {
      const missing = seed ? "commitment" : "client_seed";
      throw new FieldError(
        `/${missing}`,
        `\`${missing}\` is empty; give both of what the player kept, or neither`,
      );
    }
    const wanted = new Map(receipts.flatMap(tableOf).map((each) => [JSON.stringify(each), each]));
    const tables = await withKey("Reading the receipt's table needs a key.", (keyed) =>
      Promise.all(
        [...wanted.values()].map(({ table, revision }) =>
          keyed.tables.definition(table, { revision }, { signal }).catch(ifAbsent),
        ),
      ),
    );
    const jwks = await client.publicKeys({ signal });
    const kept = commitment ? [{ commitment, client_seed: seed }] : [];
    fill(
      this.#result,
      report(
        await client.verify(
          { receipts, jwks, tables: tables.flatMap((each) => each ?? []), kept },
          { signal },
        ),
      ),
    );
    this.#fault.clear();
  }
}

/**
 * The table that a receipt says it rolled. Verifying reports one that cannot be read.
 * @param {string} receipt
 * @returns {{ table: string, revision: number }[]}
 */
function tableOf(receipt) {
  const { table, revision } = partOf(receipt, 1) ?? {};
  return typeof table === "string" && Number.isSafeInteger(revision) ? [{ table, revision }] : [];
}

/**
 * The header or the payload of a JWS, if it can be read.
 * @param {string} signed
 * @param {0 | 1} index
 */
function partOf(signed, index) {
  try {
    const binary = atob(signed.split(".")[index].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))));
  } catch {
    return undefined;
  }
}

/** @param {{ status?: number }} error */
function ifAbsent(error) {
  if (error.status !== 404) throw error;
  return undefined;
}

/** @param {keyof typeof STATUSES} status */
function statusBadge(status) {
  const [text, tone] = STATUSES[status];
  return h("span", { class: `badge ${tone}` }, icon(status === "proven" ? "check" : "alert"), text);
}

/** @param {Schemas["FairReport"]} verification */
function report({ verdict, summary, findings }) {
  const page = pagesOf(findings, ({ sequence, status, detail }) => [
    sequence,
    statusBadge(status),
    worded(detail),
  ]);
  return [
    h("p", { role: "status" }, statusBadge(verdict), " ", worded(summary)),
    pagedTable("Findings", ["Receipt", "Check", "Finding"], page),
  ];
}
