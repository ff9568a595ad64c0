// The review, two designers on one table, and the key prompt.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  checkScreen,
  control,
  draftOf,
  enterKey,
  keyOf,
  MARKUP,
  PHONE,
  startStudio,
  visit,
} from "./studio.js";
import { copied, GAME_KEY, loseReplies, press, rowsOf, runCurl, settled } from "./support.js";

const { admin, noor, open } = await startStudio();

const crate = (gold, gem, more) => ({
  entries: [
    { item: "Gold", weight: gold },
    { item: "Gem", weight: gem },
  ],
  ...more,
});
const live = async (id) => (await admin.tables.get(id)).table;

async function openPublished(t, id, table, options) {
  await admin.tables.publish(id, table);
  const page = await open(t, "loot", { as: "maya", ...options });
  await press(page, "Open…");
  await page.locator("dialog select").selectOption(id);
  await press(page, "Open");
  await page.getByText(`Opened ${id}`).waitFor();
  return page;
}

async function review(page, name = /^Publish/) {
  await press(page, "Review and publish");
  await page.getByRole("dialog", { name }).waitFor();
}

async function publish(page) {
  await press(page, "Publish");
  await page.getByText(/^Published as revision/).waitFor();
}

test("after a reload and a visit elsewhere, a designer is shown both changes, and both are kept", async (t) => {
  const page = await openPublished(t, "shared", crate(9, 2), PHONE);
  await control(page, "Weight of Gold").fill("7");
  await page.reload();
  await visit(page, "Dice");
  await visit(page, "Loot");
  await noor.tables.publish("shared", crate(9, 3, { title: MARKUP }), { reason: "more gems" });

  await review(page, /changed while you worked/);
  assert.match(await page.locator(".authors").textContent(), /by noor.*more gems/);
  assert.deepEqual((await rowsOf(page, "Their changes")).sort(), [
    ["Gem", "Weight", "2", "3"],
    ["The table", "Title", "–", MARKUP],
  ]);
  assert.deepEqual(await rowsOf(page, "Your changes"), [["Gold", "Weight", "9", "7"]]);
  await checkScreen(page);
  await press(page, "Cancel");
  assert.equal(await control(page, "Weight of Gold").inputValue(), "7");

  await review(page, /changed while you worked/);
  await press(page, "Keep both");
  await control(page, "Reason").fill("less gold");
  assert.deepEqual(await rowsOf(page, "Edits"), [["Gold", "Weight", "9", "7"]]);
  await checkScreen(page);
  await publish(page);
  assert.deepEqual(await live("shared"), crate(7, 3, { title: MARKUP }));
  const [last] = (await admin.tables.revisions("shared")).items;
  assert.deepEqual([last.key_name, last.reason], ["maya", "less gold"]);
  assert.equal(await control(page, "Weight of Gem").inputValue(), "3");
});

test("a publication that comes during the review is not overwritten unseen, and she may keep only hers", async (t) => {
  const page = await openPublished(t, "raced", crate(9, 2), { refusals: [412] });
  await control(page, "Weight of Gold").fill("7");
  await review(page);
  await noor.tables.publish("raced", crate(5, 3));
  await press(page, "Publish");
  await page.getByRole("dialog", { name: /changed while you worked/ }).waitFor();
  assert.deepEqual(await live("raced"), crate(5, 3));
  assert.deepEqual(await rowsOf(page, "Changed by both"), [["Gold", "Weight", "5", "7"]]);
  await press(page, "Keep only mine");
  await publish(page);
  assert.deepEqual(await live("raced"), crate(7, 2));
});

test("two people's edits of lists combine, whatever each added, removed or moved", async (t) => {
  const page = await open(t, "dice");
  const table = (text) => ({
    entries: text.split(" ").map(([item, weight]) => ({ item, ...(weight && { weight: Number(weight) }) })),
  });
  // What both opened, mine, theirs, and the two together.
  const cases = [
    ["a b", "a b c", "d a b", "d a b c"],
    ["a b c", "a c", "a b c2", "a c2"],
    ["a b c", "c b a", "a2 b c", "c b a2"],
    ["a b", "a b2", "a", "a b2"],
    ["a b", "a", "a b2", "a"],
    ["a a2 b", "a3 a2 b", "a a4 b", "a3 a4 b"],
    ["a a2 b", "a2 b", "a a4 b", "a2 b"],
  ];
  const merge = async (tables) => (await import("/dashboard/publish/difference.js")).merge(...tables, "mine");
  const withVar = (guaranteed) => ({ vars: { guaranteed } });
  const edits = [{ max: 1 }, { max: 2 }, { max: 1, start: 1 }].map(withVar);
  assert.deepEqual(await page.evaluate(merge, edits), withVar({ max: 2, start: 1 }), "a var named as a list");
  for (const texts of cases) {
    const [base, mine, theirs, both] = texts.map(table);
    assert.deepEqual(await page.evaluate(merge, [base, mine, theirs]), both, texts.join(", "));
  }
});

test("the review shows a new ceiling and a new price, and warns of replacing what was never opened", async (t) => {
  const terms = (after, amount) => ({ pity: [{ item: "Gem", after }], price: { amount, currency: "USD" } });
  await admin.tables.publish("priced", crate(99, 2, terms(50, 1)));
  const page = await open(t, draftOf({ priced: crate(99, 2, terms(80, 2.5)) }), { as: "maya" });
  await review(page);
  assert.deepEqual(await rowsOf(page, "Edits"), [
    ["Gem", "Ceiling", "50", "80"],
    ["The table", "Price", "1", "2.5"],
  ]);
  assert.deepEqual(await rowsOf(page, "Worst cases"), [["Gem", "50", "80"]]);
  assert.match(await page.getByRole("dialog").textContent(), /not opened from the published priced/);
});

test("the review names each row's table, and reaches every row", async (t) => {
  const entries = Array.from({ length: 600 }, (_, index) => ({ item: `Card ${index}` }));
  const page = await open(t, draftOf({ cards: { entries }, coins: crate(3, 1) }), { as: "maya" });
  await review(page, "Publish 2 tables");
  const odds = page.locator("dialog .report").filter({ hasText: "Odds before and after" });
  await odds.getByText("200 of 602 rows are shown.").waitFor();
  for (let presses = 0; presses < 3; presses++) await odds.getByText("Show more").click();
  const rows = await rowsOf(page, "Odds before and after");
  assert.equal(rows.filter(([table]) => table === "cards").length, 600);
  assert.deepEqual(rows.at(-2).slice(0, 4), ["coins", "Gold", "0%", "↑ 75%"]);
});

test("nothing can be typed while the review loads, so what it shows is what is published", async (t) => {
  const page = await open(t, draftOf({ slow: crate(9, 2) }), { as: "maya" });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/tables\/import/, (route) => held.then(() => route.continue()));
  await Promise.all([page.waitForRequest(/tables\/import/), press(page, "Review and publish")]);
  await control(page, "Weight of Gold").focus();
  await page.keyboard.type("000");
  release();
  await publish(page);
  assert.equal(await control(page, "Weight of Gold").inputValue(), "9");
  assert.deepEqual(await live("slow"), crate(9, 2));
});

test("a refusal marks its field, and after a lost reply a second press schedules once", async (t) => {
  const options = { as: "maya", refusals: [422, "ERR_FAILED"], timezoneId: "Asia/Tokyo" };
  const page = await open(t, draftOf({ later: crate(9, 2) }), options);
  await review(page);
  const time = page.getByLabel("When, if not now");
  await time.fill("2001-01-01T09:00");
  await press(page, "Schedule");
  assert.doesNotMatch(await page.getByRole("alert").textContent(), /publish_at|`/);
  assert.equal(await time.getAttribute("aria-invalid"), "true");

  await time.fill("2999-01-01T09:00");
  const end = await loseReplies(page, /tables\/import/);
  await press(page, "Schedule");
  await page.getByRole("alert").filter({ hasText: "does not answer" }).waitFor();
  await end();
  await press(page, "Schedule");
  await page.getByText(/^Scheduled for Jan 1, 2999/).waitFor();
  const { items } = await admin.schedules.list();
  assert.deepEqual(
    items.map(({ tables, publish_at }) => [tables, publish_at]),
    [[["later"], "2999-01-01T00:00:00.000Z"]],
  );
});

test("an edit never opens the key prompt, a good key clears the error, and a bad one replaces none", async (t) => {
  const page = await open(t, draftOf({ outer: { entries: [{ table: "banner" }, { item: "Rock" }] } }), {
    refusals: [401, 403],
  });
  for (const digit of "12") {
    await control(page, "Weight of Rock").press(digit);
    await settled(page);
  }
  assert.equal(await control(page, "Weight of Rock").inputValue(), "12");
  assert.equal(await page.getByRole("dialog").count(), 0);

  await press(page, "Enter a key");
  await enterKey(page, keyOf("maya"));
  await page.getByRole("cell", { name: "Rock" }).waitFor();
  assert.equal(await page.locator(".key-notice, [role=alert]").count(), 0);

  await press(page, "Key: maya");
  await enterKey(page, "a slip");
  await page.getByText("The server does not know that key.").waitFor();
  await page.keyboard.press("Escape");
  await page.reload();
  await page.getByRole("cell", { name: "Rock" }).waitFor();
});

test("publishing asks until it has a key that may, which stays out of links and copied requests", async (t) => {
  const page = await open(t, draftOf({ keyed: { entries: [{ table: "chest" }] } }), { refusals: [403] });
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await press(page, "Review and publish");
  await enterKey(page, GAME_KEY);
  await page.getByText(/The present key, “game”/).waitFor();
  await enterKey(page, keyOf("admin"));
  await publish(page);
  await settled(page);
  const curl = await copied(page, "curl");
  assert.equal((await runCurl(curl, { ROLLHOUSE_KEY: GAME_KEY })).length, 2);
  const lasting = await page.evaluate(() => JSON.stringify(localStorage) + document.cookie);
  for (const text of [...urls, page.url(), await copied(page, "link"), curl, lasting, await page.content()])
    assert.ok(!text.includes(keyOf("admin")), text);
});
