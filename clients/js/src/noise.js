import { RollhouseError } from "./error.js";
import { checkIntegers } from "./integers.js";

/** @import { CallOptions, Sender, Transport } from "./transport.js" */
/** @import { Body, Query, Reply } from "./types.js" */

/** @typedef {{ width: number, height: number, values: Float32Array }} Tile The values run row by row. */

/** @typedef {NonNullable<Body<"/v1/noise/tile">["noise"]>} NoiseNode A noise's options, a number, or a graph. */

/** @typedef {Omit<Query<"/v1/noise/tile">, "width" | "height" | "x" | "y" | "noise" | "colours" | "range">} FlatQuery */

export class Noise {
  #transport;

  /** @param {Sender} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @param {Body<"/v1/noise/sample">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/noise/sample">>}
   */
  sample(request, options) {
    return this.#transport.json("POST", "/v1/noise/sample", { ...options, json: request });
  }

  /**
   * @param {Body<"/v1/noise/warp">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Reply<"/v1/noise/warp">>}
   */
  warp(request, options) {
    return this.#transport.json("POST", "/v1/noise/warp", { ...options, json: request });
  }

  /**
   * @param {Omit<Body<"/v1/noise/tile">, "format" | "palette" | "colours" | "range">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Tile>}
   */
  async tile(request, options) {
    const { width, height } = request;
    const json = { ...request, format: "f32" };
    const { bytes, status } = await this.#transport.bytes("POST", "/v1/noise/tile", { ...options, json });
    if (bytes.byteLength !== 4 * width * height) {
      const detail = `the reply has ${bytes.byteLength} bytes, which is no ${width} × ${height} tile; check any proxy`;
      throw new RollhouseError({ code: "bad_reply", status, detail });
    }
    return { width, height, values: littleEndianFloats(bytes) };
  }

  /**
   * A tile's file, in the request's `format`.
   * @param {Body<"/v1/noise/tile">} request
   * @param {CallOptions} [options]
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async tileFile(request, options) {
    const { bytes } = await this.#transport.bytes("POST", "/v1/noise/tile", { ...options, json: request });
    return new Uint8Array(bytes);
  }
}

export class ServerNoise extends Noise {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    super(transport);
    this.#transport = transport;
  }

  /**
   * The address of 256 × 256 PNG tiles, with `{z}`, `{x}` and `{y}` as Leaflet takes it.
   * @param {Partial<FlatQuery> & Pick<Body<"/v1/noise/tile">, "colours" | "range"> & { noise?: NoiseNode | string }} [query]
   * @returns {string}
   */
  tileUrl(query) {
    checkIntegers("/v1/noise/tile", { noise: query?.noise });
    const { origin, pathname, search } = this.#transport.url("/v1/noise/tiles/0/0/0", query);
    return `${origin}${pathname.replace(/0\/0\/0$/, "{z}/{x}/{y}.png")}${search}`;
  }
}

/** @param {ArrayBuffer} bytes */
function littleEndianFloats(bytes) {
  const values = new Float32Array(bytes);
  if (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1) return values;
  const view = new DataView(bytes);
  return values.map((_, index) => view.getFloat32(4 * index, true));
}
