import assert from "node:assert/strict";
import { createHash, createHmac, randomUUID } from "node:crypto";
import { after, test } from "node:test";
import { compactVerify, createRemoteJWKSet } from "jose";
import { local, Rollhouse } from "rollhouse";
import { startServer } from "./support.js";

const server = await startServer();
after(server.stop);
const client = new Rollhouse(server.url);
const TEN_PULL = { table: "banner", count: 10 };

async function rollFairly(id, request) {
  const player = client.player(id);
  const kept = { ...request, ...(await player.createCommitment(request)), client_seed: `${randomUUID()} é` };
  return { kept, ...(await player.roll(kept)) };
}

// It follows "The protocol" in docs/fair.md, and uses none of our verifying.
test("a stock JOSE library and the manual are enough to verify", async () => {
  const keys = createRemoteJWKSet(new URL(`${server.url}/.well-known/jwks.json`));
  const open = async (jws, typ) => {
    const { payload, protectedHeader } = await compactVerify(jws, keys, { algorithms: ["EdDSA"] });
    assert.equal(protectedHeader.typ, typ);
    return JSON.parse(Buffer.from(payload));
  };
  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const definition = await (await fetch(`${server.url}/v1/tables/banner/definition`)).text();
  const TERMS =
    "player sequence previous_hash table revision rules_version table_hash count merge tags group";
  let previous;
  for (const sequence of [1, 2, 3]) {
    const roll = await rollFairly("ada", TEN_PULL);
    const commitment = await open(roll.kept.commitment, "rollhouse-commitment");
    const receipt = await open(roll.receipt, "rollhouse-receipt");
    const secret = Buffer.from(receipt.secret, "hex");
    const hmac = (...parts) => createHmac("sha256", secret).update(Buffer.concat(parts)).digest("hex");

    assert.equal(receipt.commitment_hash, sha256(roll.kept.commitment));
    assert.equal(receipt.client_seed, roll.kept.client_seed);
    for (const term of TERMS.split(" "))
      assert.deepEqual([term in receipt, receipt[term]], [true, commitment[term]]);
    assert.equal(commitment.secret_hash, sha256(secret));
    assert.equal(commitment.table_hash, sha256(definition));
    const counters = Buffer.from(JSON.stringify(receipt.counters_before));
    assert.equal(commitment.counters_hash, hmac(Buffer.of(0xff), counters));

    const again = await client.loot({
      table: JSON.parse(definition).banner,
      count: receipt.count,
      ...receipt.counters_before,
      state: hmac(Buffer.from(receipt.client_seed)),
    });
    assert.deepEqual([receipt.results, roll.results], [again.results, again.results]);
    assert.deepEqual(receipt.counters_after.pity, again.pity);

    assert.equal(receipt.sequence, sequence);
    assert.equal(receipt.previous_hash, previous ? sha256(previous.text) : null);
    if (previous) {
      assert.equal(previous.next_secret_hash, commitment.secret_hash);
      assert.deepEqual(previous.counters_after, receipt.counters_before);
    }
    previous = { ...receipt, text: roll.receipt };
    await assert.rejects(open(roll.receipt.replace(".eyJ", ".eyK"), "rollhouse-receipt"), /signature/);
  }
});

test("the client commits and rolls, and the local engine verifies as the server does", async () => {
  // Neither survives being parsed and written again.
  const item = '{"2": "two", "1": 1.50}';
  await fetch(`${server.url}/v1/tables/odd`, { method: "PUT", body: `{"entries": [{"item": ${item}}]}` });
  const rolls = [await rollFairly("bram", TEN_PULL), await rollFairly("bram", { table: "odd" })];
  const request = {
    receipts: rolls.map(({ receipt }) => receipt),
    kept: rolls.map(({ kept }) => kept),
    jwks: await client.publicKeys(),
    tables: await Promise.all(
      rolls.map(({ table, revision }) => client.tables.definition(table, { revision })),
    ),
  };
  const engine = await local();
  const report = await engine.verify(request);
  assert.equal(report.verdict, "proven");
  assert.deepEqual(await client.verify(request), report);
  assert.equal((await engine.verify({ ...request, kept: [] })).verdict, "not_proven");
  request.kept[0].client_seed = "another seed";
  assert.equal((await engine.verify(request)).verdict, "failed");
  await assert.rejects(client.player("bram").roll(rolls[1].kept), {
    code: "commitment_mismatch",
    isRefusal: true,
  });
});
