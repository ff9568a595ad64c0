// Saves a terrain or a map in one of the server's formats.

import { client } from "../shell/server.js";
import { field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";

/** @import { Area, World } from "./world.js" */

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} name
 * @property {Parameters<typeof client.requestFile>[1]} path
 * @property {any} [json] Without it, the request is a GET.
 * @property {Record<string, unknown>} [query]
 */

/** The sides that Unity takes. */
const SIDES = [513, 1025, 2049];
const CELL_SIZE = 16;

/**
 * @param {World} world
 * @param {Area} shown
 */
export function saveTerrain(world, shown) {
  const sizes = SIDES.map((side) => /** @type {[string, string]} */ ([String(side), `${side} × ${side}`]));
  const size = select([["", `As on the screen, ${shown.width} × ${shown.height}`], ...sizes], "", () => {});
  const area = () => {
    const { x, y, width, height, step } = shown;
    const side = Number(size.value);
    const centred = (/** @type {number} */ start, /** @type {number} */ length) =>
      start + Math.round((length - side) / 2) * step;
    return side ? { x: centred(x, width), y: centred(y, height), width: side, height: side, step } : shown;
  };
  const hint = `Samples are ${shown.step} apart, around the middle of the view. Grey levels run from −1 to 1.`;
  return save(() => terrainOffers(world, area()), [field("Size", size), h("p", { class: "hint" }, hint)]);
}

/**
 * @param {World} world
 * @param {Area} area
 * @returns {Offer[]}
 */
function terrainOffers(world, area) {
  const { heights, biomes, sea } = world.recipe;
  const size = `${area.width}x${area.height}`;
  /** @type {(noise: typeof heights, label: string, name: string, options: object) => Offer[]} */
  const tile = (noise, label, name, options) =>
    noise === undefined
      ? []
      : [{ label, name, path: "/v1/noise/tile", json: { ...world.tileRequest(noise, area), ...options } }];
  const trees = world.treesRequest(area);
  /** @type {Offer} */
  const treeList = {
    label: "Trees, as JSON",
    name: "trees.json",
    path: "/v1/poisson-disk",
    json: { ...trees, limit: 1e6 },
  };
  const coloured = { format: "png", palette: "terrain", range: [sea - 1, sea + 1] };
  return [
    ...tile(biomes, "Biomes, as a PNG", `biomes-${size}.png`, { format: "png", palette: "biomes" }),
    ...tile(heights, "Terrain in colour, as a PNG", `terrain-${size}.png`, coloured),
    ...tile(heights, "Heights, as an 8-bit PNG", `heights-${size}.png`, { format: "png" }),
    ...tile(heights, "Heights, as a 16-bit PNG", `heights-${size}-16.png`, { format: "png16" }),
    ...tile(heights, "Heights, as raw 16 bits (r16)", `heights-${size}.r16`, { format: "r16" }),
    ...tile(heights, "Heights, as raw floats (f32)", `heights-${size}.f32`, { format: "f32" }),
    ...(trees ? [treeList] : []),
  ];
}

/**
 * @param {"dungeon" | "cave"} kind
 * @param {object} request
 */
export function saveLevel(kind, request) {
  const path = /** @type {const} */ (`/v1/maps/${kind}`);
  const tiles = "rollhouse-tiles.png";
  /** @type {Offer[]} */
  const offers = [
    { label: "JSON", name: `${kind}.json`, path, json: request },
    { label: "PNG", name: `${kind}.png`, path, json: { ...request, format: "png" } },
    {
      label: "Tiled map",
      name: `${kind}.tmj`,
      path,
      json: { ...request, format: "tiled", cell_size: CELL_SIZE },
    },
    { label: "Tiled tileset", name: tiles, path: `/v1/maps/${tiles}`, query: { cell_size: CELL_SIZE } },
  ];
  return save(
    () => offers,
    h("p", { class: "hint" }, "Tiled needs the tileset in the same folder as the map."),
  );
}

/**
 * @param {() => Offer[]} offers The same formats each time, for the options as they then stand.
 * @param {import("../ui/dom.js").Content} options
 */
function save(offers, options) {
  const format = select(
    offers().map(({ label }) => label),
    "",
    () => {},
  );
  const onSubmit = async () => {
    const { name, path, json, query } = offers()[format.selectedIndex];
    download(name, new Blob([await client.requestFile(json ? "post" : "get", path, { json, query })]));
  };
  return dialog("Download", h("div", { class: "stack" }, field("Format", format), options), {
    submit: "Download",
    onSubmit,
  });
}
