import { valuesOf } from "./settings.js";
import { lowlandWoods, TREE_SPACING, treesOf } from "./trees.js";

/** @import { Link } from "../shell/link.js" */
/** @import { Setting } from "./settings.js" */

const isFractal = (/** @type {Link} */ link) => link.get("fractal") !== "None";
const isCellular = (/** @type {Link} */ link) => link.get("type") === "Cellular";
const isWarped = (/** @type {Link} */ link) => link.get("warp") === "on";
const isWarpFractal = (/** @type {Link} */ link) => isWarped(link) && link.get("warp_fractal") !== "None";
const RETURNS = [
  "CellValue",
  "Distance",
  "Distance2",
  "Distance2Add",
  "Distance2Sub",
  "Distance2Mul",
  "Distance2Div",
];

/** A scatter's filter is flat, so it cannot follow a slice of 3D noise. */
const hasTrees = (/** @type {Link} */ link) => link.get("trees") === "on" && link.get("z") === "";

/** @type {(prefix: string, base: string, settings: Setting[]) => Setting[]} */
const under = (prefix, base, settings) =>
  settings.map((setting) => ({ ...setting, pointer: `${base}/${setting.name.slice(prefix.length)}` }));

const NOISE = under("", "/noise", [
  {
    name: "type",
    label: "Type",
    value: "OpenSimplex2",
    choices: ["OpenSimplex2", "OpenSimplex2S", "Perlin", "Cellular", "Value", "ValueCubic"],
  },
  { name: "fractal", label: "Fractal", value: "FBm", choices: ["None", "FBm", "Ridged", "PingPong"] },
  {
    name: "cellular_distance",
    label: "Cell distance",
    value: "EuclideanSq",
    choices: ["Euclidean", "EuclideanSq", "Manhattan", "Hybrid"],
    when: isCellular,
  },
  // The distances are nearly all below 0, and so under the sea.
  {
    name: "cellular_return",
    label: "Cell value",
    value: "Distance2Add",
    suggested: "CellValue",
    choices: RETURNS,
    when: isCellular,
  },
  { name: "cellular_jitter", label: "Cell jitter", value: "1", range: [0, 1, 0.05], when: isCellular },
  { name: "frequency", label: "Frequency", value: "0.002", range: [0.0005, 0.02, 0.0005] },
  { name: "octaves", label: "Octaves", value: "6", range: [1, 16, 1], when: isFractal },
  { name: "lacunarity", label: "Lacunarity", value: "2", range: [1, 4, 0.05], when: isFractal },
  { name: "gain", label: "Gain", value: "0.5", range: [0, 1, 0.01], when: isFractal },
  { name: "weighted_strength", label: "Weighted strength", value: "0", range: [0, 1, 0.05], when: isFractal },
  {
    name: "ping_pong_strength",
    label: "Ping-pong strength",
    value: "2",
    range: [0, 5, 0.1],
    when: (link) => link.get("fractal") === "PingPong",
  },
]);

const WARP = under("warp_", "/noise/warp", [
  {
    name: "warp_type",
    label: "Warp type",
    value: "OpenSimplex2",
    choices: ["OpenSimplex2", "OpenSimplex2Reduced", "BasicGrid"],
    when: isWarped,
  },
  {
    name: "warp_fractal",
    label: "Warp fractal",
    value: "None",
    choices: ["None", "Progressive", "Independent"],
    when: isWarped,
  },
  { name: "warp_amplitude", label: "Warp amplitude", value: "120", range: [0, 400, 5], when: isWarped },
  {
    name: "warp_frequency",
    label: "Warp frequency",
    value: "0.004",
    range: [0.0005, 0.02, 0.0005],
    when: isWarped,
  },
  { name: "warp_octaves", label: "Warp octaves", value: "3", range: [1, 16, 1], when: isWarpFractal },
  { name: "warp_lacunarity", label: "Warp lacunarity", value: "2", range: [1, 4, 0.05], when: isWarpFractal },
  { name: "warp_gain", label: "Warp gain", value: "0.5", range: [0, 1, 0.01], when: isWarpFractal },
  { name: "warp_seed", label: "Warp seed", value: "", kind: "text", placeholder: "same", when: isWarped },
]);

/** @type {Setting[]} */
const LAND = [
  { name: "palette", label: "Colours", value: "Terrain", choices: ["Terrain", "Grey"] },
  { name: "sea", label: "Sea level", value: "-0.1", range: [-1, 1, 0.02] },
  { name: "z", label: "3D slice at z", value: "", placeholder: "flat" },
  {
    name: "trees",
    label: "Scatter trees",
    value: "on",
    kind: "switch",
    when: (link) => link.get("z") === "",
  },
  { ...TREE_SPACING, when: hasTrees },
];

/** @type {import("./settings.js").Groups} */
export const TERRAIN_GROUPS = [
  ["Noise", NOISE],
  [
    "Domain warp",
    [
      { name: "warp", label: "Warp the coordinates", value: "off", kind: "switch", pointer: "/noise/warp" },
      ...WARP,
    ],
  ],
  ["Land", LAND],
];

/**
 * @param {Link} link
 * @returns {import("./world.js").Recipe}
 */
export function terrainRecipe(link) {
  const warp = isWarped(link) && { warp: valuesOf(WARP, link) };
  const heights = { seed: link.get("seed"), ...valuesOf(NOISE, link), ...warp };
  const { palette, sea, z } = valuesOf(LAND, link);
  const trees = hasTrees(link) ? treesOf(link, lowlandWoods(link, heights, sea)) : undefined;
  return { heights, z, sea, isGrey: palette === "Grey", trees };
}
