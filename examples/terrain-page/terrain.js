import { Rollhouse } from "rollhouse";

const rollhouse = new Rollhouse("http://localhost:7777");

const [SEA, BEACH, GRASS, FOREST, ROCK] = [0, 1, 2, 3, 4];
const COLOURS = ["#2864a0", "#e2d4a0", "#86b45a", "#2e6a38", "#968e86"];

const seed = new URLSearchParams(location.search).get("seed") || "archipelago";
const [canvas] = document.getElementsByTagName("canvas");
const [status] = document.getElementsByTagName("p");
document.forms[0].seed.value = seed;

/** @type {import("rollhouse").NoiseNode} Hills, less a slope from the middle outwards. */
const height = {
  add: [
    { mul: [{ seed: `${seed}/land`, fractal: "FBm", octaves: 4, frequency: 0.008 }, 0.6] },
    { mul: [{ distance: { x: 0, y: 0 } }, -0.004] },
    0.6,
  ],
};
const lowland = { select: { by: { seed: `${seed}/rain` }, steps: [0], values: [GRASS, FOREST] } };
const biome = { select: { by: height, steps: [0, 0.05, 0.55], values: [SEA, BEACH, lowland, ROCK] } };
const area = { x: -canvas.width / 2, y: -canvas.height / 2, width: canvas.width, height: canvas.height };

try {
  const forest = { noise: biome, min: FOREST, max: FOREST };
  const [png, { points }] = await Promise.all([
    rollhouse.noise.tileFile({ ...area, noise: biome, format: "png", colours: COLOURS }),
    rollhouse.poissonDisk({ ...area, seed: `${seed}/trees`, radius: 7, endless: true, filter: forest }),
  ]);
  const context = canvas.getContext("2d");
  context?.drawImage(await createImageBitmap(new Blob([png])), 0, 0);
  for (const [x, y] of points) context?.fillRect(Math.floor(x - area.x), Math.floor(y - area.y), 2, 2);
  status.textContent = `${points.length} trees`;
} catch (error) {
  status.textContent = String(error);
}
