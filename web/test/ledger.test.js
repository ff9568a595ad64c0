// The views that read the ledger: Support and Live.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkScreen, control, focused, keyOf, MARKUP, PHONE, startStudio } from "./studio.js";
import { copied, outage, press, rowsOf, runCurl, settled, tabTo } from "./support.js";

const { admin, open } = await startStudio();

const SHRINE = {
  entries: [{ item: MARKUP }, { item: "Crown", weight: 0 }],
  pity: [{ item: "Crown", after: 3, key: "crowns" }],
};
await admin.tables.publish("shrine", SHRINE);

const fact = (page, name) => page.locator(`.row-detail dt:text-is("${name}") + dd`).textContent();

async function find(page, way, text) {
  await page.getByRole("radio", { name: way, exact: true }).check();
  await control(page, "Find").fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

test("a roll is found by order number, id or player, and says why it gave what it gave", async (t) => {
  const player = admin.player(MARKUP);
  await player.roll({ table: "shrine" });
  const request = { table: "shrine", count: 12, tags: { luck: 2 } };
  const { id } = await player.roll(request, { idempotencyKey: "order 1001/a" });
  const page = await open(t, "support", { as: "helpdesk", refusals: [404], ...PHONE });
  for (const [way, text] of Object.entries({
    "Order number": "order 1001/a",
    "Roll id": id,
    Player: MARKUP,
  })) {
    await find(page, way, text);
    if (way === "Player") await press(page, `Roll ${id}`);
    await page.getByRole("table", { name: "Results" }).waitFor();
    const facts = ["Player", "Order number", "Tags", "Pity that fired"].map((name) => fact(page, name));
    assert.deepEqual(await Promise.all(facts), [MARKUP, "order 1001/a", "luck=2", "crowns"], way);
  }
  const results = (await rowsOf(page, "Results")).map(([, drops]) => drops);
  assert.deepEqual(results, Array(4).fill([MARKUP, "Crown", MARKUP]).flat());
  assert.deepEqual(await rowsOf(page, "Counters"), [["crowns", "picks without it", "1", "1"]]);
  await press(page, "Replay");
  await page.getByText("Replay matches").waitFor();
  await checkScreen(page);
  const replies = await runCurl(await copied(page, "curl"), { ROLLHOUSE_KEY: keyOf("helpdesk") });
  assert.equal(replies.at(-1).id, id);
  await find(page, "Order number", "1002");
  await page.getByText("No roll has the order number “1002”.").waitFor();
});

test("an adjustment shows its change, who made it and why", async (t) => {
  await admin.player("ada").roll({ table: "shrine" });
  await admin.player("ada").adjust({ add: { pity: { crowns: 1 } }, reason: "ticket 7" });
  const page = await open(t, "tables", { as: "helpdesk" });
  await press(page, "ada");
  await page.getByRole("table", { name: "Adjustment" }).waitFor();
  assert.deepEqual(await rowsOf(page, "Adjustment"), [["crowns", "picks without it", "Added 1"]]);
  assert.deepEqual(await rowsOf(page, "Counters"), [["crowns", "picks without it", "1", "2"]]);
  assert.deepEqual([await fact(page, "By"), await fact(page, "Reason")], ["admin", "ticket 7"]);
});

test("paging the ledger keeps the place and the focus, also through an outage", async (t) => {
  await Promise.all(Array.from({ length: 45 }, () => admin.player("bo").roll({ table: "shrine" })));
  const page = await open(t, "support?text=bo", { as: "helpdesk", refusals: ["ERR_FAILED"] });
  const ledger = page.getByRole("table", { name: "Ledger" });
  const older = async () => {
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await tabTo(page.getByRole("button", { name: "Show older rolls" }));
  const end = await outage(page);
  await older();
  await page.getByRole("alert").waitFor();
  await end();
  await older();
  assert.equal(await focused(page), "Show older rolls");
  const [first, frame] = await Promise.all(
    [ledger.locator("tbody tr").nth(20), ledger.locator("..")].map((each) => each.boundingBox()),
  );
  assert.ok(first.y > frame.y && first.y < frame.y + frame.height, "the first new row is in sight");
  await older();
  const rows = await rowsOf(page, "Ledger");
  assert.equal(new Set(rows.map(([id]) => id)).size, 45);
  assert.equal(await focused(page), rows[40].join(""));
});

test("a receipt is proven only with what the player kept, and an altered one fails", async (t) => {
  const player = admin.player("cy");
  const { commitment } = await player.createCommitment({ table: "shrine" });
  const { id, receipt } = await player.roll({ table: "shrine", commitment, client_seed: "my seed" });
  const page = await open(t, `support?by=id&text=${id}&roll=${id}`, { as: "helpdesk", refusals: [422] });
  const verdict = async (button = "Verify") => {
    await press(page, button);
    await settled(page);
    return page.locator("p[role=status] .badge").textContent();
  };
  assert.equal(await verdict("Verify its receipt"), "Not proven");
  await control(page, "Commitment that the player kept").fill(commitment);
  await control(page, "Seed that the player chose").fill("my seed");
  assert.equal(await page.getByRole("table", { name: "Findings" }).count(), 0);
  assert.equal(await verdict(), "Proven");
  await page.locator("textarea").fill(`I kept ${commitment} and then got ${receipt}.`);
  assert.equal(await verdict(), "Proven");
  await checkScreen(page);

  const [header, payload, signature] = receipt.split(".");
  const altered = Buffer.from(Buffer.from(payload, "base64url").toString().replace("img", "gem"));
  const mail = `Hello, my receipt is ${[header, altered.toString("base64url"), signature].join(".")}, thanks`;
  await page.locator("textarea").fill(mail);
  assert.equal(await verdict(), "Failed");
});

test("Live charts each item's real count against its odds, and the real waits", async (t) => {
  await admin.tables.publish("altar", SHRINE);
  const page = await open(t, "live?table=altar", { as: "maya", refusals: ["ERR_FAILED"], ...PHONE });
  await page.getByText(/^No player has rolled/).waitFor();
  await admin.player("di").roll({ table: "altar", count: 300 });
  await admin.player("di").roll({ table: "altar", count: 3, seed: 1 });
  const end = await outage(page);
  await control(page, "Period").selectOption("The last day");
  await page.getByRole("alert").waitFor();
  await end();
  await page.getByText(/As published in 300 rolls/).waitFor();
  assert.deepEqual(
    (await rowsOf(page, "Amounts")).map((row) => row.slice(0, 3)),
    [
      [MARKUP, "200", "200"],
      ["Crown", "100", "100"],
    ],
  );
  await page.getByRole("img", { name: /^33.33 observed, 33.33 published/ }).waitFor();
  await page.getByText("left out: 3.").waitFor();
  await tabTo(page.getByRole("button", { name: "Count the waits" }));
  await page.keyboard.press("Enter");
  await page.getByRole("table", { name: "Waits" }).waitFor();
  assert.deepEqual(await rowsOf(page, "Waits"), [
    ["Observed", ...Array(5).fill("3")],
    ["Published", ...Array(5).fill("3")],
  ]);
  await checkScreen(page);
  const [observed] = await runCurl(await copied(page, "curl"), { ROLLHOUSE_KEY: keyOf("maya") });
  assert.equal(observed.rolls, 300);
});

test("Live puts first, and marks, an item that is outside its range", async (t) => {
  const page = await open(t, "live?table=chest", { as: "maya" });
  await admin.player("ed").roll({ table: "chest", count: 50 });
  // An honest server gives no such figures.
  await page.route(/\/observed/, async (route) => {
    const json = await (await route.fetch()).json();
    Object.assign(json.items.at(-1), { item: "Rigged", observed: 9999, outside: true });
    await route.fulfill({ json: { ...json, consistent: false } });
  });
  await control(page, "Period").selectOption("The last day");
  await page.getByText(/Not as published in 50 rolls/).waitFor();
  assert.equal(await page.locator(".band.bad:first-of-type .band-name").textContent(), "Rigged");
  assert.equal((await rowsOf(page, "Amounts")).at(-1)[1], "9,999, outside");
});

test("Live shows a bound as a bound, and drops its waits when a new revision comes", async (t) => {
  await admin.tables.publish("font", SHRINE);
  await admin.player("flo").roll({ table: "font", count: 30 });
  const page = await open(t, "dice", { as: "maya" });
  await page.clock.install();
  await page.goto(`${page.url().split("#")[0]}#/live?table=font`);
  await page.getByText(/As published in 30 rolls/).waitFor();
  // A debug build takes a minute to use up a real question's budget.
  await page.route(/loot\/odds/, async (route) => {
    const json = await (await route.fetch()).json();
    Object.assign(json.target, {
      mean: null,
      bounds: { mean: { low: 2, high: 3 } },
      worst_is_upper_bound: true,
    });
    await route.fulfill({ json });
  });
  await press(page, "Count the waits");
  await page.getByRole("table", { name: "Waits" }).waitFor();
  assert.deepEqual((await rowsOf(page, "Waits"))[1], ["Published", "3", "2 to 3", "3", "3", "≤ 3"]);

  const { revision } = await admin.tables.publish("font", { entries: [{ item: "Water" }] });
  await page.clock.fastForward(10_000);
  await page.getByText(`No player has rolled revision ${revision}`).waitFor();
  assert.equal(await page.getByRole("table", { name: "Waits" }).count(), 0);
});
