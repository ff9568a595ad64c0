import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Rollhouse } from "rollhouse";
import { ADMIN_KEY, KEYS, startServer } from "./support.js";

const server = await startServer(KEYS);
after(server.stop);
const admin = new Rollhouse(server.url, { key: ADMIN_KEY });

test("a roll is found in the feed, by its order and in its player's data", async () => {
  const { id } = await admin.player("a/b").roll({ table: "chest" }, { idempotencyKey: "order 1/2" });
  const { items, next_cursor } = await admin.feed({ table: "chest" });
  assert.deepEqual([items.length, items[0].id, items[0].player], [1, id, "a/b"]);
  assert.deepEqual((await admin.findOrder("order 1/2")).items, items);
  assert.equal((await admin.player("a/b").data()).rows[0].id, id);
  assert.deepEqual((await admin.feed({ table: "chest", cursor: next_cursor })).items, []);
  await assert.rejects(admin.feed({ cursor: "ffff-1" }), { status: 410, code: "cursor_expired" });
});

test("a wait for the feed may outlast the client's timeout", async () => {
  const hasty = new Rollhouse(server.url, { key: ADMIN_KEY, timeoutMs: 50, retries: 0 });
  const [{ items }, { id }] = await Promise.all([
    hasty.feed({ table: "box", wait: 30 }),
    setTimeout(200).then(() => admin.player("late").roll({ table: "box" })),
  ]);
  assert.equal(items[0].id, id);
});

test("a revision's rolls are observed and reported", async () => {
  const publish = async (item) => (await admin.tables.publish("gift", { entries: [{ item }] })).revision;
  const instead = await publish("Ruby");
  const revision = await publish("Glass");
  await admin.player("ada").roll({ table: "gift", count: 3 });
  await admin.tables.recount("gift");
  const { items, consistent } = await admin.tables.observed("gift");
  assert.deepEqual([items[0].observed, items[0].expected, consistent], [3, 3, true]);
  assert.deepEqual((await admin.tables.waits("gift", { target: "Glass" })).histogram, [
    { rolls: 1, waits: 3 },
  ]);
  const report = await admin.tables.report("gift", { revision, instead, format: "jsonl" });
  assert.deepEqual(JSON.parse(new TextDecoder().decode(report)).items, [
    { item: "Glass", got: 3, would_have: 0 },
    { item: "Ruby", got: 0, would_have: 3 },
  ]);
});
