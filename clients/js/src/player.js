import { segment } from "./transport.js";

/** @import { CallOptions, Transport } from "./transport.js" */
/** @import { Body, Query, Reply, Schemas } from "./types.js" */

/** One player's rolls and counters. Each change carries an idempotency key, and is retried with it. */
export class Player {
  #transport;
  #path;

  /**
   * @param {Transport} transport
   * @param {string} id
   */
  constructor(transport, id) {
    this.#transport = transport;
    this.#path = `/v1/players/${segment(id)}`;
  }

  /**
   * Rolls a stored table, with the player's pity and stock.
   * @param {Body<"/v1/players/{player}/rolls">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/rolls">>}
   */
  roll(request, options) {
    return this.#change("POST", "/rolls", request, options);
  }

  /**
   * Commits to the player's next fair roll. The player keeps the commitment, and then chooses a `client_seed`.
   * @param {Body<"/v1/players/{player}/commitments">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/commitments">>}
   */
  createCommitment(request, options) {
    return this.#transport.json("POST", `${this.#path}/commitments`, { ...options, json: request });
  }

  /**
   * Tries a proc whose misses the server counts.
   * @param {string} key
   * @param {Body<"/v1/players/{player}/procs/{key}">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/procs/{key}">>}
   */
  proc(key, request, options) {
    return this.#change("POST", `/procs/${segment(key)}`, request, options);
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["PlayerCounters"]>}
   */
  counters(options) {
    return this.#transport.json("GET", `${this.#path}/counters`, options);
  }

  /**
   * A page of the ledger, newest first.
   * @param {Query<"/v1/players/{player}/rolls">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/rolls", "get">>}
   */
  rolls(query, options) {
    return this.#transport.json("GET", `${this.#path}/rolls`, { ...options, query });
  }

  /**
   * All that the server keeps of the player, for an access request.
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/data", "get">>}
   */
  data(options) {
    return this.#transport.json("GET", `${this.#path}/data`, options);
  }

  /**
   * @param {Body<"/v1/players/{player}/counters", "patch">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/counters", "patch">>}
   */
  adjust(request, options) {
    return this.#change("PATCH", "/counters", request, options);
  }

  /**
   * Refills a box.
   * @param {string} key
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/players/{player}/stock/{key}", "delete">>}
   */
  refill(key, options) {
    return this.#change("DELETE", `/stock/${segment(key)}`, undefined, options);
  }

  /**
   * Deletes the counters and the ledger.
   * @param {{ reason?: string } & CallOptions} [options]
   * @returns {Promise<void>}
   */
  erase({ reason, ...options } = {}) {
    return this.#transport.json("DELETE", this.#path, { ...options, query: { reason }, changes: true });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} json
   * @param {CallOptions | undefined} options
   */
  #change(method, path, json, options) {
    return this.#transport.json(method, this.#path + path, { ...options, json, changes: true });
  }
}
