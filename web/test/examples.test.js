import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Rollhouse } from "rollhouse";
import {
  ADMIN_KEY,
  environment,
  GAME_KEY,
  KEYS,
  openPage,
  press,
  projectFile,
  startBrowser,
  startProgram,
  startProxy,
  startServer,
  startSite,
} from "./support.js";

const server = await startServer(KEYS);
after(server.stop);
const admin = new Rollhouse(server.url, { key: ADMIN_KEY });

test("the shop charges once and rolls once for an order, whatever the network loses", async (t) => {
  const proxy = await startProxy(server.url);
  const env = { ROLLHOUSE_URL: proxy.url, ROLLHOUSE_KEY: GAME_KEY, PORT: "0" };
  const shop = await startProgram(process.execPath, [projectFile("examples/ten-pull-shop/shop.js")], env);
  t.after(() => (proxy.stop(), shop.stop()));
  const buy = async (player, order) => {
    const reply = await fetch(`${shop.url}/players/${player}/orders/${order}`, { method: "PUT" });
    return { status: reply.status, ...(await reply.json()) };
  };

  proxy.faults.push("lose", 502);
  const first = await buy("ada", 1);
  assert.deepEqual([first.status, first.items.length, first.gems], [200, 10, 3400]);
  assert.deepEqual(await Promise.all([buy("ada", 1), buy("ada", 1)]), [first, first]);
  proxy.faults.push("lose", 500);
  assert.equal((await buy("ada", 2)).status, 503);
  assert.deepEqual(
    [(await buy("ada", 2)).gems, (await buy("ada", 3)).gems, (await buy("ada", 4)).status],
    [1800, 200, 402],
  );
  assert.equal((await admin.player("ada").rolls()).items.length, 3);

  await admin.tables.retire("banner");
  assert.deepEqual(await buy("bram", 5), { status: 409, error: "The banner is not on sale.", gems: 5000 });
});

test("the shop sells a fair ten-pull, and a page verifies it with no server", async (t) => {
  const banner = JSON.parse(readFileSync(projectFile("examples/tables/banner.json"), "utf8"));
  await admin.tables.publish("banner", banner);
  const proxy = await startProxy(server.url);
  const env = { ROLLHOUSE_URL: proxy.url, ROLLHOUSE_KEY: GAME_KEY, PORT: "0" };
  const shop = await startProgram(process.execPath, [projectFile("examples/ten-pull-shop/shop.js")], env);
  t.after(() => (proxy.stop(), shop.stop()));
  const ask = async (method, path, body) => {
    const reply = await fetch(`${shop.url}/players/cleo/${path}`, { method, body });
    return { status: reply.status, ...(await reply.json()) };
  };
  const { commitment } = await ask("POST", "commitments");
  const kept = JSON.stringify({ commitment, client_seed: crypto.randomUUID() });
  assert.equal((await ask("PUT", "orders/1", "{")).status, 400);
  proxy.faults.push("lose");
  const bought = await ask("PUT", "orders/1", kept);
  assert.deepEqual([bought.items.length, bought.gems], [10, 3400]);
  assert.deepEqual(await ask("PUT", "orders/1"), bought);
  proxy.faults.push(500);
  assert.equal((await ask("PUT", "orders/2", kept)).status, 503);
  const spent = await ask("PUT", "orders/2", kept);
  assert.deepEqual([spent.status, spent.gems], [409, 3400]);

  const paths = ["examples/verify-page", "examples/fair-roll", "clients/js/src", "clients/js/engine"]
    .flatMap((folder) =>
      readdirSync(projectFile(folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => path.includes("."));
  const files = Object.fromEntries(paths.map((path) => [`/${path}`, readFileSync(projectFile(path))]));
  const [site, browser] = await Promise.all([
    startSite({ ...files, "/examples/verify-page/": files["/examples/verify-page/index.html"] }),
    startBrowser(),
  ]);
  const page = await openPage(t, browser, `${site.url}/examples/verify-page/`);
  t.after(() => (site.stop(), browser.close()));
  const verdict = async (expected) => {
    await press(page, "Verify");
    await page.getByRole("status").getByText(expected).waitFor();
  };
  await verdict(/nothing to verify/);
  await press(page, "Fill in the example");
  await page
    .getByRole("status")
    .getByText(/^Proven.*"ada"/)
    .waitFor();
  const definition = await admin.tables.definition("banner");
  await page.getByLabel("Receipts").fill(`${kept} ${JSON.stringify(bought)}`);
  await page.getByLabel("What you kept").fill(kept);
  await page.getByLabel("Public keys").fill(JSON.stringify(await admin.publicKeys()));
  await page.getByLabel("Table").fill(definition);
  await verdict(/^Proven.*"cleo"/);
  await page.getByLabel("Table").fill(definition.replace("943", "944"));
  await verdict(/^Failed/);
  await page
    .getByRole("listitem")
    .getByText(/failed: The table that rolled/)
    .waitFor();
  await page.getByLabel("Public keys").fill("{");
  await verdict(/^Public keys: /);
});

test("the bot rolls a sheet's formulas, and explains what it cannot", async () => {
  const chat = [
    "hello",
    "/r 1d20 + @{strength}",
    "/set Strength 3",
    "/r 1d20 + @{strength}",
    "/r 2d6 + $",
    "{{hit=[[1d20 + @{strength} + ?{Bonus|1}]]}} {{note=ouch}}",
  ];
  const env = environment({ ROLLHOUSE_URL: server.url, SEED: "42" });
  const said = execFileSync(process.execPath, [projectFile("examples/chat-bot/bot.js")], {
    env,
    input: chat.join("\r\n"),
  });
  const {
    values: [first, second],
  } = await admin.int({ seed: 42, max: 20, count: 2 });
  assert.deepEqual(
    String(said)
      .trim()
      .replace(/Sorry: .+/, "Sorry")
      .split("\n"),
    [
      "I need strength. Say: /set strength 3",
      "Strength is 3",
      `1d20 (${first}) + 3 = ${first + 3}`,
      "Sorry",
      `hit: ${second + 4}, note: ouch`,
    ],
  );
});

test("the page paints the terrain of its seed", async (t) => {
  const read = (name) =>
    readFileSync(projectFile(`examples/terrain-page/${name}`), "utf8").replaceAll(
      "http://localhost:7777",
      server.url,
    );
  const [site, browser] = await Promise.all([
    startSite({ "/": read("index.html"), "/terrain.js": read("terrain.js") }),
    startBrowser(),
  ]);
  const page = await openPage(t, browser, `${site.url}/?seed=isle`);
  t.after(() => (site.stop(), browser.close()));
  await page.getByText(/^[1-9]\d+ trees$/).waitFor();
  const row = await page
    .locator("canvas")
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 200, 640, 1).data]);
  const hills = { seed: "isle/land", fractal: "FBm", octaves: 4, frequency: 0.008 };
  const noise = { add: [{ mul: [hills, 0.6] }, { mul: [{ distance: {} }, -0.004] }, 0.6] };
  const isSea = Array.from(
    (await admin.noise.tile({ noise, x: -320, width: 640, height: 1 })).values,
    (value) => value < 0,
  );
  assert.deepEqual(
    isSea.map((_, x) => row[4 * x] === 40),
    isSea,
  );
  assert.equal(new Set(isSea).size, 2);
});
