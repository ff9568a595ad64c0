import { Group, SharedCounts } from "./counts.js";
import { KeptDeck } from "./deck.js";
import { Encounter } from "./encounter.js";
import { ServerNoise } from "./noise.js";
import { Player } from "./player.js";
import { Schedules } from "./schedules.js";
import { Stateless } from "./stateless.js";
import { Stream } from "./stream.js";
import { Tables } from "./tables.js";
import { segment, Transport } from "./transport.js";

/** @import { CallOptions, ClientOptions } from "./transport.js" */
/** @import { Body, Query, Reply } from "./types.js" */

/** A Rollhouse server. */
export class Rollhouse extends Stateless {
  #transport;

  /**
   * @param {string | URL} url Such as `http://localhost:7777`.
   * @param {ClientOptions} [options]
   */
  constructor(url, options = {}) {
    const transport = new Transport(url, options);
    super(transport);
    this.#transport = transport;
    this.noise = new ServerNoise(transport);
    this.tables = new Tables(transport);
    this.schedules = new Schedules(transport);
    this.shared = new SharedCounts(transport, "/v1/shared");
  }

  /**
   * Whose the client's key is, and what it may do.
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/caller", "get">>}
   */
  caller(options) {
    return this.#transport.json("GET", "/v1/caller", options);
  }

  /**
   * Who changed tables, adjusted a player or erased one, newest first.
   * @param {Query<"/v1/audit">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/audit", "get">>}
   */
  audit(query, options) {
    return this.#transport.json("GET", "/v1/audit", { ...options, query });
  }

  /** @param {string} name */
  group(name) {
    return new Group(this.#transport, name);
  }

  /** @param {string} name */
  keptDeck(name) {
    return new KeptDeck(this.#transport, name);
  }

  /** @param {string} name */
  stream(name) {
    return new Stream(this.#transport, name);
  }

  /** @param {string} id */
  player(id) {
    return new Player(this.#transport, id);
  }

  /**
   * @param {string} id
   * @param {string} [token] The master's token or a combatant's. Without one, the client's key is sent.
   */
  encounter(id, token) {
    return new Encounter(this.#transport.withKey(token), id);
  }

  /**
   * @param {Body<"/v1/encounters">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/encounters">>}
   */
  createEncounter(request, options) {
    return this.#transport.json("POST", "/v1/encounters", { ...options, json: request, changes: true });
  }

  /**
   * A page of all players' ledger rows, oldest first. Keep its `next_cursor`, and ask again with it.
   * @param {Query<"/v1/rolls">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/rolls", "get">>}
   */
  feed(query, options) {
    return this.#transport.json("GET", "/v1/rolls", { ...options, query, waitMs: 1000 * (query?.wait ?? 0) });
  }

  /**
   * The ledger rows of any player that were made with this idempotency key.
   * @param {string} key
   * @param {Query<"/v1/orders/{key}">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/orders/{key}", "get">>}
   */
  findOrder(key, query, options) {
    return this.#transport.json("GET", `/v1/orders/${segment(key)}`, { ...options, query });
  }

  /**
   * The keys that sign commitments and receipts.
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/.well-known/jwks.json", "get">>}
   */
  publicKeys(options) {
    return this.#transport.json("GET", "/.well-known/jwks.json", options);
  }

  /**
   * A whole row of the ledger.
   * @param {string} id
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/rolls/{id}", "get">>}
   */
  getRoll(id, options) {
    return this.#transport.json("GET", `/v1/rolls/${segment(id)}`, options);
  }

  /**
   * Rolls a row of the ledger again, changing nothing.
   * @param {string} id
   * @param {{ revision?: number } & CallOptions} [options] With `revision`, it rolls the tables as they were then.
   * @returns {Promise<Reply<"/v1/rolls/{id}/replay">>}
   */
  replayRoll(id, { revision, ...options } = {}) {
    return this.#transport.json("POST", `/v1/rolls/${segment(id)}/replay`, {
      ...options,
      json: { revision },
    });
  }
}
