// Parts of the page that show stored things. They wait for a key, and never open its prompt by themselves.

import { button } from "../ui/controls.js";
import { fill, h, icon } from "../ui/dom.js";
import { Loader, problem } from "../ui/status.js";
import { worded } from "../ui/wording.js";
import { askForKey, hasAccess, keyed, needsKey, onKeyChange, refusalOf } from "./server.js";

/** @import { Rollhouse } from "../../client/index.js" */
/** @typedef {NonNullable<Parameters<Loader["run"]>[1]>} RunOptions */

/** @param {string} reason */
export function keyNotice(reason) {
  return h(
    "div",
    { class: "empty key-notice" },
    h("p", { role: "status" }, worded(reason.trim())),
    button([icon("key"), "Enter a key"], () => askForKey(reason.trim())),
  );
}

/** A loader whose last job runs again when the key changes. */
export class StoredLoader {
  #element;
  #loader;
  #reason;
  #runAgain = () => {};

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} left
   * @param {string} reason Why a key is needed.
   */
  constructor(element, left, reason) {
    this.#element = element;
    this.#loader = new Loader(element, left);
    this.#reason = reason;
    onKeyChange(() => this.#runAgain(), left);
  }

  /**
   * Shows what needs no request, in place of any job's result.
   * @param {import("../ui/dom.js").Content} content
   */
  show(content) {
    this.#runAgain = () => {};
    this.#loader.run(async () => fill(this.#element, content));
  }

  /**
   * @param {(client: Rollhouse, signal: AbortSignal) => Promise<unknown>} job
   * @param {RunOptions} [options] `onError` gets the errors that no key would fix.
   */
  run(job, { pauseMs, onError } = {}) {
    const element = this.#element;
    this.#runAgain = () => this.run(job, { onError });
    return this.#loader.run(
      async (signal) => (hasAccess() ? job(keyed(), signal) : fill(element, keyNotice(this.#reason))),
      {
        pauseMs,
        onError: (error, retry) => {
          if (needsKey(error)) fill(element, keyNotice(`${refusalOf(error)} ${this.#reason}`));
          else if (onError) onError(error, retry);
          else fill(element, problem(error, { retry, retriesAlone: true }));
        },
      },
    );
  }
}
