import { segment } from "./transport.js";

/** @import { CallOptions, Transport } from "./transport.js" */
/** @import { Body, Reply } from "./types.js" */

/** What players have taken from the boxes and limits that they share. */
export class SharedCounts {
  #transport;
  #path;

  /**
   * @param {Transport} transport
   * @param {string} path
   */
  constructor(transport, path) {
    this.#transport = transport;
    this.#path = path;
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/shared", "get">>}
   */
  read(options) {
    return this.#transport.json("GET", this.#path, options);
  }

  /**
   * Puts copies back, such as a unit that is sold.
   * @param {Body<"/v1/shared/returns">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/shared/returns">>}
   */
  putBack(request, options) {
    return this.#transport.json("POST", `${this.#path}/returns`, {
      ...options,
      json: request,
      changes: true,
    });
  }
}

/** The counts of those who roll with one `group`: a raid or a match. */
export class Group extends SharedCounts {
  #transport;
  #path;

  /**
   * @param {Transport} transport
   * @param {string} name
   */
  constructor(transport, name) {
    const path = `/v1/groups/${segment(name)}`;
    super(transport, path);
    this.#transport = transport;
    this.#path = path;
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  delete(options) {
    return this.#transport.json("DELETE", this.#path, { ...options, changes: true });
  }
}
