import { segment } from "./transport.js";

/** @import { CallOptions, Transport } from "./transport.js" */
/** @import { Query, Reply, Schemas } from "./types.js" */

/**
 * @typedef {object} PublishOptions
 * @property {boolean} [dryRun] Check the table and compare its odds, but change nothing.
 * @property {Schemas["LootTags"]} [tags] For a dry run: the tags of the player to compare odds for.
 * @property {number | null} [ifRevision] Go on only if the table is at this revision; with null, if it is not published.
 * @property {Date | string} [publishAt] Publish then, and not now.
 * @property {string} [reason] Why, for the table's history and the audit trail.
 */

/**
 * @typedef {object} RollbackOptions
 * @property {number} [revision] The default is the table's revision before its last.
 * @property {boolean} [nested] Whether the tables that it nested go back too. The default is true.
 */

/** The published loot tables. */
export class Tables {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @param {Query<"/v1/tables">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables", "get">>}
   */
  list(query, options) {
    return this.#transport.json("GET", "/v1/tables", { ...options, query });
  }

  /**
   * @param {string} id
   * @param {Query<"/v1/tables/{id}">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}", "get">>}
   */
  get(id, query, options) {
    return this.#transport.json("GET", path(id), { ...options, query });
  }

  /**
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/revisions">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}/revisions", "get">>}
   */
  revisions(id, query, options) {
    return this.#transport.json("GET", `${path(id)}/revisions`, { ...options, query });
  }

  /**
   * @param {string} id
   * @param {Omit<Query<"/v1/tables/{id}/disclosure">, "format">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}/disclosure", "get">>}
   */
  disclosure(id, query, options) {
    return this.#transport.json("GET", `${path(id)}/disclosure`, {
      ...options,
      query: { ...query, format: "json" },
    });
  }

  /**
   * Each item's real count, beside what the odds expect of those very rolls.
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/observed">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}/observed", "get">>}
   */
  observed(id, query, options) {
    return this.#transport.json("GET", `${path(id)}/observed`, { ...options, query });
  }

  /**
   * Drops a revision's counts, which are then made again from the rows that the ledger still has.
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/observed", "delete">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  recount(id, query, options) {
    return this.#transport.json("DELETE", `${path(id)}/observed`, { ...options, query });
  }

  /**
   * How many rolls the latest drops of an item took their players.
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/waits">} query
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}/waits", "get">>}
   */
  waits(id, query, options) {
    return this.#transport.json("GET", `${path(id)}/waits`, { ...options, query });
  }

  /**
   * What each player got under a bad revision, and would have got under another, as CSV or JSON lines.
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/report">} query
   * @param {CallOptions} [options]
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async report(id, query, options) {
    const { bytes } = await this.#transport.bytes("GET", `${path(id)}/report`, { ...options, query });
    return new Uint8Array(bytes);
  }

  /**
   * A table with all that it nests, for `verify`. It is JSON as text, since the table's hash is that of these bytes.
   * @param {string} id
   * @param {Query<"/v1/tables/{id}/definition">} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<string>}
   */
  async definition(id, query, options) {
    const { bytes } = await this.#transport.bytes("GET", `${path(id)}/definition`, { ...options, query });
    return new TextDecoder().decode(bytes);
  }

  /**
   * @param {string} id
   * @param {Schemas["LootTable"]} table
   * @param {PublishOptions & CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}", "put">>}
   */
  publish(id, table, { dryRun, tags, ifRevision, publishAt, reason, ...options } = {}) {
    const request = {
      json: table,
      query: {
        dry_run: dryRun,
        tags,
        reason,
        publish_at: publishAt instanceof Date ? publishAt.toISOString() : publishAt,
      },
      headers: condition(ifRevision),
      changes: !dryRun,
    };
    return this.#transport.json("PUT", path(id), { ...options, ...request });
  }

  /**
   * Publishes all the tables of a file, or none.
   * @param {Blob} file Its `type` names the format, such as `text/csv`. A workbook needs none.
   * @param {Query<"/v1/tables/import", "post">} [query]
   * @param {{ ifRevision?: number } & CallOptions} [options] With `ifRevision`, none of the file's tables may have
   *   changed since that revision.
   * @returns {Promise<Reply<"/v1/tables/import">>}
   */
  import(file, query, { ifRevision, ...options } = {}) {
    const request = { body: file, query, headers: condition(ifRevision), changes: !query?.dry_run };
    return this.#transport.json("POST", "/v1/tables/import", { ...options, ...request });
  }

  /**
   * Publishes the table as it was.
   * @param {string} id
   * @param {RollbackOptions & Pick<PublishOptions, "dryRun" | "ifRevision" | "reason"> & CallOptions} [options]
   * @returns {Promise<Reply<"/v1/tables/{id}/rollback">>}
   */
  rollback(id, { revision, nested, dryRun, ifRevision, reason, ...options } = {}) {
    const json = { revision, nested, reason, dry_run: dryRun };
    const request = { json, headers: condition(ifRevision), changes: !dryRun };
    return this.#transport.json("POST", `${path(id)}/rollback`, { ...options, ...request });
  }

  /**
   * @param {string} id
   * @param {{ ifRevision?: number, reason?: string } & CallOptions} [options]
   * @returns {Promise<void>}
   */
  retire(id, { ifRevision, reason, ...options } = {}) {
    return this.#transport.json("DELETE", path(id), {
      ...options,
      query: { reason },
      headers: condition(ifRevision),
      changes: true,
    });
  }
}

/** @param {string} id */
function path(id) {
  return `/v1/tables/${segment(id)}`;
}

/**
 * @param {number | null | undefined} revision
 * @returns {Record<string, string>}
 */
function condition(revision) {
  if (revision === undefined) return {};
  return revision === null ? { "if-none-match": "*" } : { "if-match": `"${revision}"` };
}
