import { Draws } from "./draws.js";
import { Generator } from "./generator.js";
import { segment } from "./transport.js";

/** @import { CallOptions, RequestParts, Sender } from "./transport.js" */
/** @import { Body, Path, Reply } from "./types.js" */

/** @typedef {"get" | "post" | "put" | "patch" | "delete"} Method */

/**
 * `params` fills the path's `{name}`s.
 * @template {Path} P
 * @template {Method} M
 * @typedef {{ params?: Record<string, string>, json?: Body<P, M> } & Pick<RequestParts, "query" | "body" | "headers">
 *   & CallOptions} RouteRequest
 */

/**
 * What a server and the engine in this process both do.
 * @extends {Draws<never>}
 */
export class Stateless extends Draws {
  #transport;

  /** @param {Sender} transport */
  constructor(transport) {
    super((path, json, call) =>
      transport.json("POST", path, { ...call, json, changes: Boolean(json.stream) }),
    );
    this.#transport = transport;
  }

  /**
   * A sequence of draws from a seed, from a saved state, or else from a random seed.
   * @param {import("./generator.js").Origin} [origin]
   */
  generator(origin = {}) {
    return new Generator(this.#transport, origin);
  }

  /**
   * @param {Body<"/v1/dice/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/dice/odds">>}
   */
  diceOdds(request, options) {
    return this.#transport.json("POST", "/v1/dice/odds", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/dice/check/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/dice/check/odds">>}
   */
  checkOdds(request, options) {
    return this.#transport.json("POST", "/v1/dice/check/odds", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/pools/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/pools/odds">>}
   */
  poolOdds(request, options) {
    return this.#transport.json("POST", "/v1/pools/odds", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/weighted/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/weighted/odds">>}
   */
  weightedOdds(request, options) {
    return this.#transport.json("POST", "/v1/weighted/odds", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/loot/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/loot/odds">>}
   */
  lootOdds(request, options) {
    return this.#transport.json("POST", "/v1/loot/odds", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/loot/solve">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/loot/solve">>}
   */
  lootSolve(request, options) {
    return this.#transport.json("POST", "/v1/loot/solve", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/deck/odds">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/deck/odds">>}
   */
  deckOdds(request, options) {
    return this.#transport.json("POST", "/v1/deck/odds", { ...options, json: request });
  }

  /**
   * Checks the receipts of fair rolls. On the local engine, that trusts no server.
   * @param {Body<"/v1/fair/verify">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/fair/verify">>}
   */
  verify(request, options) {
    return this.#transport.json("POST", "/v1/fair/verify", { ...options, json: request });
  }

  /**
   * Calls any JSON route by its path in the OpenAPI file. All but a GET carry an idempotency key.
   * @template {Path} P
   * @template {Method} M
   * @param {M} method
   * @param {P} path
   * @param {RouteRequest<P, M>} [request]
   * @returns {Promise<Reply<P, M>>}
   */
  async request(method, path, request) {
    return this.#transport.json(...addressed(method, path, request));
  }

  /**
   * As `request`, for a reply that is a file, such as a map's picture.
   * @template {Path} P
   * @template {Method} M
   * @param {M} method
   * @param {P} path
   * @param {RouteRequest<P, M>} [request]
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async requestFile(method, path, request) {
    const { bytes } = await this.#transport.bytes(...addressed(method, path, request));
    return new Uint8Array(bytes);
  }
}

/**
 * @param {Method} method
 * @param {string} path
 * @param {{ params?: Record<string, string> } & RequestParts} [request]
 * @returns {Parameters<Sender["json"]>}
 */
function addressed(method, path, { params = {}, ...request } = {}) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => segment(params[name]));
  return [method.toUpperCase(), filled, { ...request, changes: method !== "get" }];
}
