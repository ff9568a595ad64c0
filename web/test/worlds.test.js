import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { Rollhouse } from "rollhouse";
import { biomeOf } from "../public/worlds/biomes.js";
import { PRESETS } from "../public/worlds/presets.js";
import {
  copied,
  everyDownload,
  openPage,
  outage,
  press,
  runCurl,
  settled,
  startBrowser,
  startServer,
} from "./support.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => (server.stop(), browser.close()));
const client = new Rollhouse(server.url);

// A debug build makes noise slowly, so these tests keep to a few plain tiles.
const PLAIN = `${server.url}/#/worlds?type=Value&fractal=None&frequency=0.02&x=128&y=128`;
const SMALL = { viewport: { width: 280, height: 400 } };

/** The red, green and blue in the middle of the canvas. */
const middle = (page) =>
  page
    .locator("canvas")
    .evaluate((canvas) => [
      ...canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data,
    ]);
const reading = (page) => page.locator(".stage-note span").last().textContent();
const brightness = (page) =>
  page.locator("canvas").evaluate((canvas) => Number(getComputedStyle(canvas).opacity));
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("the terrain shows the server's noise wherever it is panned and zoomed", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&palette=Grey&trees=off`, SMALL);
  const showsNoiseAt = async (x, y, scale, type = "Value") => {
    await settled(page);
    assert.equal(
      await page.locator(".stage-note span").first().textContent(),
      `x ${x} · y ${y} · ${scale}×`.replaceAll("-", "−"),
    );
    const { values } = await client.noise.sample({
      noise: { seed: 1234, type, frequency: 0.02 },
      points: [[x, y]],
    });
    const [grey] = await middle(page);
    assert.ok(Math.abs(grey - 127.5 * (values[0] + 1)) <= 1, `${grey} for ${values} at ${x}, ${y}`);
  };
  await showsNoiseAt(128, 128, 1);
  await page.locator("canvas").hover({ position: { x: 20, y: 100 } });
  const box = await page.locator("canvas").boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + 170, box.y + 100);
  await page.mouse.up();
  await showsNoiseAt(-22, 128, 1);
  await page.keyboard.press("+");
  await page.keyboard.press("ArrowUp");
  await showsNoiseAt(-22, 88, 2);
  await page.getByRole("combobox", { name: "Type", exact: true }).selectOption("Perlin");
  await showsNoiseAt(-22, 88, 2, "Perlin");
});

test("trees lie over the terrain, and the link draws the same picture", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&trees=off`, SMALL);
  await settled(page);
  const bare = await picture(page);
  await page.getByLabel("Scatter trees").check();
  await settled(page);
  assert.match(await page.locator(".stage-note").textContent(), / [1-9]\d+ trees/);
  assert.notEqual(await picture(page), bare);
  const other = await openPage(t, browser, await copied(page, "link"), SMALL);
  await settled(other);
  assert.equal(await picture(other), await picture(page));
  const [, { points }] = await runCurl(await copied(page, "curl"));
  assert.match(await page.locator(".stage-note").textContent(), new RegExp(` ${points.length} trees`));
});

test("every noise option has a control, and the server takes them all", async (t) => {
  const query =
    "type=Cellular&fractal=PingPong&octaves=1&warp=on&warp_fractal=Progressive&warp_octaves=1&x=128&y=128&trees=off";
  const page = await openPage(t, browser, `${server.url}/#/worlds?${query}`, SMALL);
  await settled(page);
  assert.equal(await page.locator(".settings > [hidden]").count(), 1, "all but the trees' spacing");
  assert.equal(await page.getByRole("alert").count(), 0);

  const { schemas } = (await client.request("get", "/openapi.json")).components;
  const fields = (schema, base) => Object.keys(schemas[schema].properties).map((name) => `${base}/${name}`);
  const offered = await page
    .locator("[data-pointer]")
    .evaluateAll((all) => all.map((each) => each.dataset.pointer));
  const options = [...fields("NoiseOptions", "/noise"), ...fields("NoiseWarp", "/noise/warp")];
  assert.deepEqual(
    options.filter((pointer) => !offered.includes(pointer)),
    ["/noise/seed"],
    "the view has the seed",
  );
});

test("after a pan and a zoom, the readout and the copied curl have the heights of the screen", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&x=300.37&y=-77.81&zoom=0.3&trees=off`, SMALL);
  await settled(page);
  await page.locator("canvas").hover({ position: { x: 30, y: 40 } });
  const readings = [await reading(page)];
  await page.locator("canvas").focus();
  for (const key of ["ArrowRight", "-"]) {
    await page.keyboard.press(key);
    await settled(page);
    readings.push(await reading(page));
  }
  assert.equal(new Set(readings).size, 3);

  const command = await copied(page, "curl");
  const [[bytes], tile] = [await runCurl(command), JSON.parse(/-d '(.*)'/.exec(command)[1])];
  const [height, x, y] = readings[2].match(/-?[\d.]+/g).map(Number);
  const at = ((y - tile.y) / tile.step) * tile.width + (x - tile.x) / tile.step;
  assert.equal(Number(bytes.readFloatLE(4 * at).toFixed(3)), height);
  assert.ok(Math.abs(x - 365.35) < 2 && Math.abs(y + 77.81) < 2, "by keyboard, it reads the middle");
});

test("a refused or empty setting is named by its label and marked, and dims the old terrain", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&fractal=FBm&octaves=1&warp=on`, {
    ...SMALL,
    refusals: [422],
  });
  await settled(page);
  for (const [label, text] of [
    ["Octaves", "99"],
    ["Octaves", "-1"],
    ["Frequency", ""],
    ["Frequency", "1e20"],
    ["Warp amplitude", "1e30"],
    ["Tree spacing", "0"],
  ]) {
    const field = page.getByLabel(label, { exact: true });
    const good = await field.inputValue();
    await field.fill(text);
    await settled(page);
    const message = await page.getByRole("alert").textContent();
    assert.ok(message.includes(label) && !/[`_/]|4294967295/.test(message), message);
    assert.equal(await field.getAttribute("aria-invalid"), "true", label);
    assert.equal(await page.locator(".field-fault:visible").textContent(), message);
    assert.ok((await brightness(page)) < 0.5, label);
    await field.fill(good);
  }
  await settled(page);
  assert.deepEqual([await brightness(page), await page.locator(".problem, [aria-invalid]").count()], [1, 0]);
});

test("cellular noise has land at first, and a terrain that is all sea offers to lower it", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&trees=off`, SMALL);
  await page.locator('[data-pointer="/noise/type"]').selectOption("Cellular");
  const landShare = async () => {
    await settled(page);
    return page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, at) => at % 4 === 0 && red >= data[at + 2] - 9).length / (data.length / 4);
    });
  };
  assert.ok((await landShare()) > 0.3);
  await page.getByLabel("Cell value").selectOption("Distance");
  assert.ok((await landShare()) < 0.02);
  await press(page, "Little but sea here. Lower it");
  assert.ok((await landShare()) > 0.3);
});

test("the terrain comes back by itself after an outage", async (t) => {
  const page = await openPage(t, browser, `${PLAIN}&trees=off`, { ...SMALL, refusals: ["ERR_FAILED"] });
  await settled(page);
  const before = await picture(page);
  const end = await outage(page);
  await page.getByLabel("Frequency", { exact: true }).fill("0.05");
  await page.getByRole("alert").waitFor();
  await end();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await settled(page);
  assert.notEqual(await picture(page), before);
});

test("each preset has sea and several biomes of land, in the colours of the server's palette", async () => {
  const area = { x: -400, y: -400, width: 32, height: 32, step: 25 };
  for (const [name, preset] of Object.entries(PRESETS)) {
    const { values } = await client.noise.tile({ noise: preset({ scale: 1, flood: 0, rain: 0 }), ...area });
    assert.ok(values.includes(0) && new Set(values).size >= 5, name);
  }
  const png = Buffer.from(await client.noise.tileFile({ ...area, format: "png", palette: "biomes" }));
  const colours = Array.from({ length: 256 }, (_, id) => biomeOf(id).colour).flat();
  assert.deepEqual([...png.subarray(png.indexOf("PLTE") + 4).subarray(0, 768)], colours);
});

test("a preset's graph can be edited, and neither a typo nor another preset loses the edit", async (t) => {
  const url = `${server.url}/#/worlds?kind=biomes&biomes_x=128&biomes_y=128&trees=off`;
  const page = await openPage(t, browser, url, { ...SMALL, refusals: [422] });
  const graph = page.getByRole("textbox", { name: "Graph" });
  await settled(page);
  const noise = JSON.parse((await graph.inputValue()).replaceAll("{seed}", "1234"));
  const { values } = await client.noise.sample({ noise, points: [[128, 128]] });
  assert.match(await reading(page), new RegExp(`^${biomeOf(values[0]).name}, height .* at 128, 128$`));

  await graph.fill('{"add": [7, 8]}');
  await settled(page);
  assert.deepEqual(await middle(page), [...biomeOf(15).colour, 255]);
  const [[name, png]] = Object.entries(await everyDownload(page));
  assert.ok(name.startsWith("biomes-") && png.includes(Buffer.from(biomeOf(15).colour)), name);
  for (const typo of ['{"add": [7, 8', '{"add": [7, {"ab": 8}]}']) {
    await graph.fill(typo);
    await settled(page);
    assert.equal(await graph.getAttribute("aria-invalid"), "true", typo);
  }
  assert.match(await page.getByRole("alert").textContent(), /\(at add\/1\/ab\)$/);
  await press(page, "Volcano");
  await press(page, "Undo");
  assert.equal(await graph.inputValue(), '{"add": [7, {"ab": 8}]}');
});

test("a terrain downloads in every format, with the samples of the screen or an engine's size", async (t) => {
  const page = await openPage(t, browser, PLAIN, SMALL);
  await settled(page);
  const [shown, trees] = await runCurl(await copied(page, "curl"));
  const files = await everyDownload(page);
  const size = /\d+x\d+/.exec(Object.keys(files)[0])[0];
  const kindOf = (name) => [...files[name].subarray(24, 26)];
  assert.deepEqual(files[`heights-${size}.f32`], shown);
  const level = ((shown.readFloatLE(0) + 1) / 2) * 65535;
  assert.ok(Math.abs(files[`heights-${size}.r16`].readUInt16LE(0) - level) <= 1);
  // A PNG's header holds its bits, and then 0 for grey or 3 for a palette.
  assert.deepEqual([`terrain-${size}.png`, `heights-${size}.png`, `heights-${size}-16.png`].map(kindOf), [
    [8, 3],
    [8, 0],
    [16, 0],
  ]);
  assert.deepEqual(JSON.parse(files["trees.json"]).points, trees.points);

  await press(page, "Download…");
  await page.getByLabel("Format").selectOption("Heights, as raw 16 bits (r16)");
  await page.getByLabel("Size").selectOption("513");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.equal(statSync(await download.path()).size, 513 * 513 * 2);
});
