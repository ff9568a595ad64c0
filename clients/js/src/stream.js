import { segment } from "./transport.js";

/** @import { CallOptions, Transport } from "./transport.js" */
/** @import { Body, Reply } from "./types.js" */

/** A generator that the server keeps. A draw uses it by giving its name as `stream`. */
export class Stream {
  #transport;
  #path;

  /**
   * @param {Transport} transport
   * @param {string} name
   */
  constructor(transport, name) {
    this.#transport = transport;
    this.#path = `/v1/streams/${segment(name)}`;
  }

  /**
   * Makes it, or starts it again.
   * @param {Body<"/v1/streams/{name}", "put">} [request]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/streams/{name}", "put">>}
   */
  set(request = {}, options) {
    return this.#transport.json("PUT", this.#path, { ...options, json: request, changes: true });
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/streams/{name}", "get">>}
   */
  read(options) {
    return this.#transport.json("GET", this.#path, options);
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  delete(options) {
    return this.#transport.json("DELETE", this.#path, { ...options, changes: true });
  }
}
