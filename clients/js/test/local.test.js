import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { local, parseJson, Rollhouse, RollhouseError, Sheet } from "rollhouse";
import { answers, assertSame, casesFor } from "./same-bytes.js";
import { projectFile, startServer } from "./support.js";

const server = await startServer();
after(server.stop);
const client = new Rollhouse(server.url);
const engine = await local();
const WASM = readFileSync(projectFile("clients/js/engine/rollhouse.wasm"));

test("every operation gives the server's bytes", async () => {
  const cases = await casesFor(server, engine.operations);
  assert.ok(cases.length > 700 && cases.some(({ expected }) => expected.problem), `${cases.length} cases`);
  assertSame(await answers(engine, parseJson, cases), cases);
});

test("every POST route that needs no stored state is an operation", async () => {
  const { paths } = await client.request("get", "/openapi.json");
  const stateless = Object.keys(paths).filter(
    (path) => paths[path].post && !/\{|encounters|tables|shared/.test(path),
  );
  const lacking = stateless.filter((path) => !engine.operations.includes(path.slice("/v1/".length)));
  assert.deepEqual([stateless.length > 30, lacking], [true, []]);
});

test("methods, generators and tiles give what the client's do", async () => {
  const height = JSON.parse(readFileSync(projectFile("examples/worlds/island-height.json"), "utf8"));
  const play = async (rollhouse) => {
    const generator = rollhouse.generator({ seed: "Ünï 🎲" });
    return [
      await Promise.all([generator.dice({ notation: "4d6kh3 [🔥]" }), generator.int({ max: 2n ** 62n })]),
      generator.state,
      await rollhouse.diceOdds({ notation: "2d6" }),
      await rollhouse.noise.tile({ noise: { seed: 5, fractal: "FBm" }, width: 37, height: 20 }),
      await rollhouse.noise.tileFile({
        noise: height,
        x: -200,
        step: 9,
        width: 37,
        height: 20,
        format: "f32",
      }),
      await rollhouse.poissonDisk({ seed: 1, endless: true, x: 1e12, width: 40, height: 40, radius: 3 }),
      await rollhouse.request("post", "/v1/generators", { json: { seed: 1 } }),
    ];
  };
  assert.deepEqual(await play(engine), await play(client));
});

test("a reply is the caller's own, and has the server's headers", () => {
  const request = { width: 3, height: 2 };
  const { body, headers } = engine.call("noise/tile", request);
  const copy = body.slice();
  engine.call("int", { max: 6, count: 500_000 });
  assert.deepEqual(body, copy);
  assert.deepEqual([headers["tile-width"], headers["tile-height"]], ["3", "2"]);
});

test("a request without a seed gets a new one each time, which repeats it", async () => {
  const replies = await Promise.all(Array.from({ length: 1500 }, () => engine.float()));
  assert.equal(new Set(replies.map(({ seed }) => seed)).size, replies.length);
  assert.deepEqual(await client.float({ seed: replies[0].seed }), replies[0]);
});

test("what needs a server is refused, and the engine goes on", async () => {
  await assert.rejects(engine.int({ max: 6, stream: "weather" }), { pointer: "/stream", isRefusal: true });
  await assert.rejects(engine.loot({ table: "banner" }), RollhouseError);
  await assert.rejects(engine.request("get", "/v1/tables"), /needs a server/);
  await assert.rejects(engine.int({ max: 2 ** 60 }), /send a bigint/);
  await assert.rejects(engine.bool({}, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.throws(() => engine.call("dise"), { status: 404 });
  assert.deepEqual((await engine.int({ max: 6, seed: 1234 })).values, [5]);
});

test("the deepest inputs fit the stack", async () => {
  const notation = `${"floor(".repeat(60)}1d6${")".repeat(60)}`;
  const text = `${"[[".repeat(60)}1d6${"]]".repeat(60)}`;
  assert.deepEqual(await engine.diceOdds({ notation }), await client.diceOdds({ notation }));
  assert.deepEqual(await engine.template({ text, seed: 1 }), await client.template({ text, seed: 1 }));
});

test("a sheet rolls on it", async () => {
  const messages = [];
  const sheet = new Sheet({
    roller: engine.generator({ seed: 1234 }),
    query: () => 2,
    onMessage: (message) => messages.push(message),
  });
  sheet.run(
    `on("clicked:go", () => startRoll("{{a=[[1d6+?{Bonus}]]}}", ({ rollId }) => finishRoll(rollId)));`,
  );
  await sheet.click("go");
  assert.deepEqual(messages[0].fields, { a: "7" });
});

test("it loads from bytes or a module, and a missing file names the fix", async () => {
  for (const wasm of [WASM, await WebAssembly.compile(WASM)]) {
    assert.deepEqual((await local({ wasm })).operations, engine.operations);
  }
  await assert.rejects(local({ wasm: `${server.url}/client/rollhouse.wasm` }), /scripts\/build-wasm/);
});

test("the module imports nothing, and is at most 1,000 KB gzipped", async () => {
  assert.deepEqual(WebAssembly.Module.imports(await WebAssembly.compile(WASM)), []);
  const bytes = gzipSync(WASM, { level: 9 }).length;
  assert.ok(bytes <= 1_000_000, `${bytes} bytes`);
});
