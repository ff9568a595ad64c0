// Links that the dashboard of version 0.1 made. The values here are those that it showed, so never update one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrived, checkScreen, control, MARKUP, PHONE, startStudio } from "./studio.js";
import { copied, press, rowsOf } from "./support.js";

const { admin, open } = await startStudio();

const link = (view, values) => `${view}?${new URLSearchParams(values)}`;

test("a Loot link shows its draft and its target, and looks its player up", async (t) => {
  await admin.tables.publish("well", { entries: [{ item: "Water" }] });
  const { id } = await admin.player(MARKUP).roll({ table: "well" });
  const tables = JSON.stringify({ crate: { entries: [{ item: "Gold", weight: 7 }, { item: "Gem" }] } });
  const values = { seed: "5", id: "crate", target: '"Gold"', player: MARKUP, tables };
  const page = await open(t, link("loot", values), { as: "helpdesk", ...PHONE });
  assert.deepEqual(
    (await rowsOf(page, "Ledger")).map(([roll, , result]) => [roll, result]),
    [[id, "Water"]],
  );
  assert.equal(await control(page, "Weight of Gold").inputValue(), "7");
  assert.equal(await control(page, "Target").inputValue(), '"Gold"');
  await checkScreen(page);

  await press(page, `Roll ${id}`);
  await arrived(page, "Support");
  assert.deepEqual(await rowsOf(page, "Results"), [["1", "Water"]]);
  await page.goBack();
  await press(page, "Close the player");
  assert.doesNotMatch(await copied(page, "link"), /player=/);
});

test("an address leaves out the settings that had their defaults, which still mean the same", async (t) => {
  const page = await open(t, "worlds?type=Cellular&octaves=1&trees=off", {
    viewport: { width: 400, height: 400 },
  });
  const RELEASED = {
    worlds:
      "seed=1234&kind=terrain&x=0&y=0&zoom=0&type=OpenSimplex2&fractal=FBm&cellular_distance=EuclideanSq" +
      "&cellular_return=Distance2Add&cellular_jitter=1&frequency=0.002&octaves=6&lacunarity=2&gain=0.5" +
      "&weighted_strength=0&ping_pong_strength=2&warp=off&warp_type=OpenSimplex2&warp_fractal=None" +
      "&warp_amplitude=120&warp_frequency=0.004&warp_octaves=3&warp_lacunarity=2&warp_gain=0.5&warp_seed=" +
      "&palette=Terrain&sea=-0.1&z=&trees=on&tree_radius=11&width=64&height=42&min_path=60&locks=2&loops=0.3" +
      "&min_room_size=3&max_room_size=10&fill=0.45&smoothing=3&chamber_size=14&chests=3&monsters=8",
    dice: "seed=1234&a=4d6kh3&b=3d6&measure=exactly",
    loot: "seed=1234&id=hero-banner&player=",
    table:
      'seed=8&sheet=Ada&moves=[["click","Ada","lore","0"],["click","Bram","stamina","0"],' +
      '["click","Magus","will","0"],["click","Cultist","stamina","0"],["round"]]',
  };
  assert.match(await copied(page, "curl"), /"cellular_return":"Distance2Add"/);
  for (const [name, query] of Object.entries(RELEASED)) {
    const read = async (name) => (await import(`/dashboard/${name}/view.js`)).view.defaults;
    const defaults = await page.evaluate(read, name);
    assert.deepEqual({ ...defaults, ...Object.fromEntries(new URLSearchParams(query)) }, defaults, name);
  }
});

test("a Table link plays the same dice", async (t) => {
  const moves = [
    ["set", "Ada", "lore", "7"],
    ["click", "Ada", "lore", "1"],
    ["click", "Bram", "stamina", "0"],
    ["click", "Magus", "will", "0"],
    ["click", "Cultist", "oppose", "-1", "Ada"],
    ["round"],
    ["resolve", "one_die"],
    ["set", "Ada", "penalty", "1"],
    ["resolve", "stamina"],
  ];
  const page = await open(t, link("table", { seed: "3", sheet: "Bram", moves: JSON.stringify(moves) }), {
    as: "game",
  });
  const [defence, attack] = await page.locator(".chat li").allTextContents();
  assert.equal(defence, "Cultist defends with full staminaBram85421Cultist9977Cultist wins: 2 victories");
  assert.equal(attack, "Magus defends with one dieAda1010766653Magus1Ada wins: 8 victories, total success");
});
