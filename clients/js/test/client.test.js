import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Rollhouse, RollhouseError, stringifyJson } from "rollhouse";
import { ADMIN_KEY, GAME_KEY, KEYS, startServer } from "./support.js";

const server = await startServer(KEYS);
after(server.stop);
const keyless = new Rollhouse(server.url);
const game = new Rollhouse(server.url, { key: GAME_KEY });
const admin = new Rollhouse(server.url, { key: ADMIN_KEY });

test("every draw and odds method reaches the route of its example in the OpenAPI file", async () => {
  const { paths } = await keyless.request("get", "/openapi.json");
  const renamed = {
    "dice/template": "template",
    "dice/odds": "diceOdds",
    "dice/check": "check",
    "dice/check/odds": "checkOdds",
    "fair/verify": "verify",
    "pools/odds": "poolOdds",
  };
  const draws = Object.keys(paths).filter(
    (path) =>
      !/generators|noise|tables|schedules|audit|caller|players|rolls|orders|streams|encounters|decks|groups|shared|png|^\/[^v]/.test(
        path,
      ),
  );
  assert.ok(draws.length >= 28, `${draws}`);
  for (const path of draws) {
    const route = path.slice(4);
    const name =
      renamed[route] ??
      route.replace(/^(maps|pools)\//, "").replace(/[-/](.)/g, (_, letter) => letter.toUpperCase());
    const { example } = paths[path].post.requestBody.content["application/json"];
    const request = /(odds|solve|verify)$/.test(route) ? example : { ...example, seed: 7 };
    const direct = await fetch(server.url + path, { method: "POST", body: JSON.stringify(request) });
    assert.equal(typeof keyless[name], "function", `no method for ${path}`);
    assert.deepEqual(await keyless[name](request), await direct.json(), path);
  }
});

test("a generator keeps overlapping calls in order, and goes on from a saved state", async () => {
  const { values } = await keyless.int({ seed: 1234, max: 1e9, count: 21 });
  const generator = keyless.generator({ seed: 1234 });
  const request = { max: 1e9 };
  const calls = Array.from({ length: 20 }, () => generator.int(request));
  request.max = 2;
  assert.deepEqual(
    (await Promise.all(calls)).flatMap((reply) => reply.values),
    values.slice(0, 20),
  );
  assert.equal(generator.seed, "1234");
  assert.deepEqual((await keyless.generator({ state: generator.state }).int({ max: 1e9 })).values, [
    values[20],
  ]);
});

test("a refused draw leaves a generator where it was", async () => {
  const generator = keyless.generator();
  const [first, refused, second] = await Promise.allSettled(
    [1e9, -1, 1e9].map((max) => generator.int({ max })),
  );
  assert.equal(refused.reason.status, 422);
  const { values } = await keyless.int({ seed: generator.seed, max: 1e9, count: 2 });
  assert.deepEqual([...first.value.values, ...second.value.values], values);
  await assert.rejects(generator.int({ max: 6, seed: 1 }), /remove `seed`/);
  assert.throws(() => keyless.generator(1234), /starts from \{ seed \}/);
});

test("64-bit integers keep every digit, and numbers that would be misread are refused", async () => {
  const big = 9007199254740993n;
  assert.deepEqual((await keyless.int({ min: big, max: big })).values, [big]);
  const items = [{ id: big, text: `${big} "${big}"`, small: 0.1234567890123456 }];
  assert.deepEqual((await keyless.pick({ items })).items, items);
  assert.equal((await keyless.bool({ seed: big })).seed, String(big));
  await assert.rejects(keyless.int({ max: 6, seed: 2 ** 60 }), /send a bigint/);
  await assert.rejects(keyless.bool({ probability: NaN }), /`probability` is NaN/);
});

test("a large number is refused only where the server reads an integer", async () => {
  const { values } = await keyless.float({ max: 1e18, seed: 1 });
  assert.ok(typeof values[0] === "number" && values[0] > 2 ** 53 && values[0] < 1e18);
  assert.deepEqual(
    (await keyless.request("get", "/v1/float", { query: { max: 1e18, seed: 1 } })).values,
    values,
  );
  const { results } = await keyless.batch({ steps: [{ op: "float", max: 1e18 }], seed: 1 });
  assert.deepEqual(results[0].values, values);
  assert.deepEqual((await keyless.weighted({ weights: { seed: 1e17, count: 0 } })).items, ["seed"]);
  const entry = { item: "Gold", weight: 1e17, boost: { stock: 1e17 } };
  assert.equal((await keyless.loot({ table: { entries: [entry] } })).results.length, 1);
  assert.equal((await keyless.normal({ mean: -1e17, deviation: 1e16 })).values.length, 1);

  const rounded = 2 ** 60;
  const nested = { entries: [{ table: { entries: [{ item: "Gold", count: [1, rounded] }] } }] };
  for (const call of [
    () => keyless.int({ max: rounded }),
    () => keyless.request("get", "/v1/int", { query: { max: rounded } }),
    () => keyless.batch({ steps: [{ op: "int", min: -rounded, max: 1 }] }),
    () => keyless.loot({ table: nested }),
    () => keyless.noise.tile({ noise: { seed: rounded }, width: 1, height: 1 }),
    async () => keyless.noise.tileUrl({ seed: rounded }),
    async () => keyless.noise.tileUrl({ noise: { abs: { add: [1, { seed: rounded }] } } }),
    () => admin.player("a/b").adjust({ set: { pity: { weight: rounded } }, reason: "moved in" }),
    async () => stringifyJson({ seed: rounded }),
  ]) {
    await assert.rejects(call, { name: "RangeError", message: /send a bigint/ }, String(call));
  }
});

test("a graph's map tile is the file at its corner", async () => {
  const noise = { select: { by: { type: "Value", seed: 2n ** 62n + 1n }, steps: [0], values: [0, 1e21] } };
  const shading = { noise, colours: ["#000000", "#ff8000"], range: [0, 2] };
  const reply = await fetch(keyless.noise.tileUrl(shading).replace("{z}/{x}/{y}", "0/1/0"));
  const file = await keyless.noise.tileFile({ ...shading, format: "png", x: 256, width: 256, height: 256 });
  assert.deepEqual(new Uint8Array(await reply.arrayBuffer()), file);
});

test("a tile is a Float32Array of the samples, row by row", async () => {
  const noise = { seed: 5, type: "Perlin" };
  const tile = await keyless.noise.tile({ noise, width: 3, height: 2, x: 10, y: 20, step: 7 });
  const points = [20, 27].flatMap((y) => [10, 17, 24].map((x) => [x, y]));
  const { values } = await keyless.noise.sample({ noise, points });
  assert.deepEqual(tile, { width: 3, height: 2, values: Float32Array.from(values) });
  assert.notDeepEqual((await keyless.noise.warp({ noise: { warp: true }, points })).points, points);
});

test("an error carries the problem's fields", async () => {
  const error = await keyless.dice({ notation: "2d6 + $" }).catch((error) => error);
  assert.ok(error instanceof RollhouseError && error instanceof Error);
  assert.deepEqual(
    [error.status, error.pointer, error.position, error.isRefusal],
    [422, "/notation", 6, true],
  );
  assert.equal(error.message, error.problem.detail);
  assert.ok(error.requestId);
  await assert.rejects(keyless.int({ maxx: 6 }), { code: "unknown_field", detail: /`max`/ });
  await assert.rejects(keyless.dice({ notation: "@{luck}" }), {
    missing: [{ field: "attributes", name: "luck" }],
  });
  await assert.rejects(keyless.tables.list(), { status: 401 });
  const file = new Blob(["item,weight\nGold,1\nGem,lots\n"], { type: "text/csv" });
  await assert.rejects(admin.tables.import(file, { id: "bad" }), { row: 3 });
  assert.throws(() => new Rollhouse("localhost:7777"), /such as http:/);
  assert.throws(() => game.player(".."), /cannot be an id/);
});

test("a workbook is imported, guarded by revision", async () => {
  const file = new Blob([readFileSync(new URL("relics.xlsx", import.meta.url))]);
  const { revision } = await admin.tables.import(file);
  assert.deepEqual((await game.tables.get("relics")).table.guaranteed[0], { item: "Idol", chance: 0.125 });
  await admin.tables.import(file, { keep: true }, { ifRevision: revision });
  await assert.rejects(admin.tables.import(file, {}, { ifRevision: revision - 1 }), { status: 412 });
});

test("tables are published, guarded by revision, read and retired", async () => {
  const [id, table] = ["ünï/code?", { entries: [{ item: "Gold", weight: 3 }, { item: "Gem" }] }];
  await admin.tables.publish(id, table, { dryRun: true });
  await assert.rejects(game.tables.get(id), { status: 404 });
  const { revision } = await admin.tables.publish(id, table, { ifRevision: null });
  await assert.rejects(admin.tables.publish(id, table, { ifRevision: null }), { status: 412 });
  await assert.rejects(admin.tables.retire(id, { ifRevision: revision + 1 }), { status: 412 });
  assert.equal((await game.tables.get(id)).revision, revision);
  assert.equal((await game.tables.revisions(id)).items.length, 1);
  assert.equal((await game.tables.disclosure(id)).revision, revision);
  await admin.tables.retire(id, { ifRevision: revision });
  const listed = (await game.tables.list()).items.map((each) => each.id);
  assert.ok(listed.includes("banner") && !listed.includes(id));
});

test("a player rolls, procs, is adjusted, refilled, replayed and erased", async () => {
  const player = admin.player("Åsa / #1");
  await player.adjust({ set: { pity: { "five-star": 89 } }, reason: "moved in" });
  const roll = await player.roll({ table: "banner" });
  assert.equal((await player.counters()).pity["five-star"], 0);
  assert.ok((await admin.getRoll(roll.id)).pity_fired.includes("five-star"));
  assert.deepEqual((await admin.replayRoll(roll.id)).results, roll.results);
  assert.deepEqual((await player.proc("crit", { chance: 1 })).values, [true]);
  await player.refill("box");
  assert.deepEqual(
    (await player.rolls()).items.map(({ kind }) => kind),
    ["refill", "proc", "roll", "adjustment"],
  );
  await player.erase();
  assert.deepEqual((await player.rolls()).items, []);
});

test("an encounter is played with its own tokens", async () => {
  const { id, master_token } = await game.createEncounter({
    seed: 1,
    combatants: [{ name: "Ada", stamina: 4 }],
  });
  const master = keyless.encounter(id, master_token);
  const { token } = await master.addCombatant({ name: "Imp #1", stamina: 2 });
  const { turn } = await master.startRound({
    actions: [{ actor: "Ada", skill: "Sword", dice: [10, 3], target: "Imp #1" }],
  });
  const { resolution } = await keyless.encounter(id, token).resolve({ turn });
  assert.deepEqual([resolution.dice, resolution.defender.dice.length], [[10, 3], 2]);
  assert.equal((await master.removeCombatant("Imp #1")).combatants.length, 1);
  await master.end();
  await assert.rejects(master.read(), { status: 404 });
});

test("a stream is set, drawn from, read and deleted, by its methods or by its path", async () => {
  const { values, state } = await keyless.int({ seed: 9, max: 1e9 });
  const stream = admin.stream("a b");
  const byPath = (json) => game.request("put", "/v1/streams/{name}", { params: { name: "a b" }, json });
  for (const set of [(json) => stream.set(json), byPath]) {
    await set({ seed: 9 });
    assert.deepEqual((await game.int({ stream: "a b", max: 1e9 })).values, values);
    assert.equal((await stream.read()).state, state);
    await stream.delete();
    await assert.rejects(stream.read(), { status: 404 });
  }
});

test("a file is fetched by its route's path", async () => {
  const json = { seed: 1, width: 32, height: 32, format: "png" };
  const direct = await fetch(`${server.url}/v1/maps/cave`, { method: "POST", body: JSON.stringify(json) });
  const file = await keyless.requestFile("post", "/v1/maps/cave", { json });
  assert.deepEqual(file, new Uint8Array(await direct.arrayBuffer()));
  const query = { format: "csv" };
  const csv = await game.requestFile("get", "/v1/tables/{id}/disclosure", { params: { id: "chest" }, query });
  assert.match(new TextDecoder().decode(csv), /"item","Golden Rifle",/);
});

test("kept decks, groups and shared counts have their methods", async () => {
  const deck = game.keptDeck("match/7");
  await deck.set({ piles: { draw: { cards: ["a", "b"] } } });
  assert.deepEqual((await deck.act({ actions: [{ op: "draw" }] })).results[0].cards, ["a"]);
  assert.equal((await deck.odds({ count: 1, wants: [{ cards: ["b"] }] })).chance, 1);
  assert.equal((await deck.read()).piles.hand.count, 1);
  await deck.delete();
  await assert.rejects(deck.read(), { code: "not_found" });

  const prize = (scope) => ({ item: scope, limit: { count: 5, scope } });
  const { revision } = await admin.tables.publish("raid", { guaranteed: [prize("group"), prize("shared")] });
  const { id } = await game.player("raider").roll({ table: "raid", group: "raid/1", count: 2 });
  assert.deepEqual((await game.group("raid/1").putBack({ limits: { group: 1 } })).limits, { group: 1 });
  await game.group("raid/1").delete();
  assert.deepEqual((await game.group("raid/1").read()).limits, {});
  assert.deepEqual((await game.shared.read()).limits, { shared: 2 });
  assert.equal((await admin.replayRoll(id, { revision })).revision, revision);
});

test("a table is scheduled, rolled back and retired, and the audit trail says why", async () => {
  const giving = (item) => ({ entries: [{ item }] });
  assert.deepEqual((await game.caller()).scopes, ["roll", "read"]);
  const { revision } = await admin.tables.publish("season", giving("good"), { reason: "first" });
  await admin.tables.publish("season", giving("bad"), { reason: "second" });
  await assert.rejects(admin.tables.rollback("season", { ifRevision: revision }), { status: 412 });
  assert.equal((await admin.tables.rollback("season", { reason: "third" })).restored_revision, revision);
  const publishAt = new Date("2999-01-01");
  const { schedule } = await admin.tables.publish("season", giving("next"), { publishAt, reason: "fourth" });
  assert.deepEqual((await game.schedules.list()).items, [
    { ...schedule, publish_at: publishAt.toISOString() },
  ]);
  assert.deepEqual((await game.schedules.get(schedule.id)).definitions, { season: giving("next") });
  await admin.schedules.cancel(schedule.id, { reason: "fifth" });
  await admin.tables.retire("season", { reason: "sixth" });
  await admin.player("nobody").erase({ reason: "last & least" });
  const { items } = await admin.audit({ key_name: "admin", limit: 7 });
  assert.deepEqual(items.map(({ reason }) => reason).reverse(), [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "last & least",
  ]);
});
