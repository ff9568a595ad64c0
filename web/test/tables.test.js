import assert from "node:assert/strict";
import { test } from "node:test";
import { arrived, checkScreen, control, focused, MARKUP, PHONE, startStudio, visit } from "./studio.js";
import { outage, press, rowsOf, settled, tabTo } from "./support.js";

const { admin, noor, open } = await startStudio();

const crate = (weight, more) => ({ entries: [{ item: "Gold", weight }, { item: "Gem" }], ...more });
const listed = async (page) => (await rowsOf(page, "Tables")).map(([id, state]) => `${id}: ${state.trim()}`);

test("tables are found by words and by state, and a public one links to its disclosure", async (t) => {
  await admin.tables.publish("event-now", crate(2, { public: true }));
  await admin.tables.publish("event-next", crate(2, { opens: "2999-01-01T00:00:00Z" }));
  await admin.tables.publish("event-past", crate(2, { closes: "2001-01-01T00:00:00Z" }));
  await admin.tables.publish("event-waits", crate(2), { publishAt: "2999-01-01T00:00:00Z" });
  await admin.tables.publish("titled", crate(2, { title: `Lunar ${MARKUP}` }), { reason: MARKUP });
  const page = await open(t, "tables", { as: "helpdesk", ...PHONE });
  assert.deepEqual((await rowsOf(page, "Recent changes"))[0].slice(1), ["admin", "Published titled", MARKUP]);
  await checkScreen(page);
  await control(page, "Search").fill("LUNAR");
  assert.deepEqual(await listed(page), [`titledLunar ${MARKUP}: Open`]);
  await control(page, "Search").fill("event");
  await page.getByRole("radio", { name: "Scheduled" }).check();
  assert.deepEqual(await listed(page), ["event-next: Scheduled", "event-waits: Scheduled"]);
  await page.getByRole("radio", { name: "Closed" }).check();
  await visit(page, "Dice");
  await visit(page, "Tables");
  assert.deepEqual(await listed(page), ["event-past: Closed"]);

  await page.getByRole("radio", { name: "Open" }).check();
  await page.getByRole("table", { name: "Tables" }).getByText("event-now").click();
  const address = await page.getByRole("link", { name: /^Public/ }).getAttribute("href");
  assert.match(await (await fetch(address)).text(), /Gem/);
  await checkScreen(page);
});

test("by keyboard, a history says who and why, two revisions are compared, and one is rolled back", async (t) => {
  await admin.tables.publish("urn-gems", crate(2));
  const { revision } = await admin.tables.publish("urn", { entries: [{ table: "urn-gems" }] });
  await noor.tables.publish("urn-gems", crate(200), { reason: "a slip" });
  const page = await open(t, "tables?search=urn", { as: "maya", refusals: [403] });
  const activate = async (name) => {
    await tabTo(page.getByRole("button", { name, exact: true }));
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await activate("urn");
  const [[, what, why]] = await rowsOf(page, "History");
  assert.match(`${what} ${why}`, /^A table in it changed by noor.* a slip$/);
  await activate(`Compare revision ${revision}`);
  assert.deepEqual(await rowsOf(page, "Differences"), [["urn-gems", "Gold", "Weight", "2", "200"]]);
  await checkScreen(page);

  await activate(`Roll back to revision ${revision}`);
  await tabTo(control(page, "Reason"));
  assert.deepEqual(await rowsOf(page, "Edits"), [["urn-gems", "Gold", "Weight", "200", "2"]]);
  await page.keyboard.type("too much gold");
  await page.keyboard.press("Enter");
  await page.getByText(`Rolled urn back to revision ${revision}`).waitFor();
  await settled(page);
  assert.deepEqual((await admin.tables.get("urn-gems")).table, crate(2));
  assert.match((await rowsOf(page, "History"))[0].join(" "), /by maya.* too much gold/);
});

test("a rollback or a retirement that comes second does nothing, and shows what came first", async (t) => {
  const { revision } = await admin.tables.publish("pot", crate(2));
  await admin.tables.publish("pot", crate(3));
  const page = await open(t, "tables?table=pot", { as: "maya", refusals: [412] });
  for (const [weight, buttons] of [
    [4, [`Roll back to revision ${revision}`]],
    [5, ["Retire…", "Retire"]],
  ]) {
    await noor.tables.publish("pot", crate(weight), { reason: `weight ${weight}` });
    for (const name of buttons) await press(page, name);
    await page.getByRole("cell", { name: `weight ${weight}` }).waitFor();
    await page.getByText("Someone changed this table first").waitFor();
    assert.deepEqual((await admin.tables.get("pot")).table, crate(weight));
  }
  await press(page, "Retire…");
  await press(page, "Retire");
  await page.getByText("Retired pot").waitFor();
  await press(page, `Roll back to revision ${revision}`);
  await press(page, "Roll back");
  await page.getByText("Rolled pot back").waitFor();
  assert.deepEqual((await admin.tables.get("pot")).table, crate(2));
});

test("a retired table's revisions are compared, and a rollback does not overwrite its return", async (t) => {
  await admin.tables.publish("bowl", crate(2));
  const { revision } = await admin.tables.publish("bowl", crate(3));
  await admin.tables.retire("bowl");
  const page = await open(t, "tables?table=bowl", { as: "maya", refusals: [404, 412] });
  await press(page, `Compare revision ${revision}`);
  await settled(page);
  assert.deepEqual(await rowsOf(page, "Differences"), [["Gold", "Weight", "2", "3"]]);
  await control(page, "From revision").fill("1");
  await settled(page);
  assert.deepEqual(await rowsOf(page, "Differences"), [["The table", "Table", "–", "Added"]]);
  await control(page, "From revision").fill("99999");
  await page
    .getByRole("alert")
    .getByText(/no revision 99999/)
    .waitFor();

  await press(page, `Roll back to revision ${revision}`);
  await control(page, "Reason").waitFor();
  await noor.tables.publish("bowl", crate(9));
  await press(page, "Roll back");
  await page.getByText("Someone changed this table first").waitFor();
  assert.deepEqual((await admin.tables.get("bowl")).table, crate(9));
});

test("a cancelled publication's draft waits for Loot, even if that does not load at first", async (t) => {
  await admin.tables.publish("cup", crate(6), { publishAt: "2999-01-01T00:00:00Z" });
  const page = await open(t, "tables?table=cup", { as: "maya", refusals: ["ERR_FAILED"] });
  const end = await outage(page, /loot\/view\.js/);
  await press(page, "Cancel the publication…");
  await press(page, "Cancel it");
  await page.getByRole("alert").waitFor();
  await visit(page, "Files");
  assert.equal(await control(page, "Table id").inputValue(), "");
  await end();
  await page.reload();
  await visit(page, "Loot");
  assert.equal(await control(page, "Weight of Gold").inputValue(), "6");
});

test("an edit is scheduled, shown while it waits, and cancelled with no loss of its draft", async (t) => {
  await admin.tables.publish("jar", crate(2));
  const page = await open(t, "tables?table=jar", { as: "maya" });
  await press(page, "Edit or schedule");
  await control(page, "Weight of Gold").fill("8");
  await press(page, "Review and publish");
  await page.getByLabel("When, if not now").fill("2999-06-01T12:00");
  await press(page, "Schedule");
  await page.getByText(/^Scheduled for/).waitFor();
  await press(page, "New table");
  await visit(page, "Tables");
  assert.deepEqual(await rowsOf(page, "What will change"), [["Gold", "Weight", "2", "8"]]);
  await press(page, "Cancel the publication…");
  await press(page, "Cancel it");
  await arrived(page, "Loot");
  assert.equal(await control(page, "Weight of Gold").inputValue(), "8");
  assert.ok((await admin.schedules.list()).items.every(({ tables }) => !tables.includes("jar")));
  assert.deepEqual((await admin.tables.get("jar")).table, crate(2));
});

test("the list comes back by itself after an outage", async (t) => {
  const page = await open(t, "tables?table=chest", { as: "maya", refusals: ["ERR_FAILED"] });
  const end = await outage(page);
  await press(page, "Refresh");
  await page.getByRole("alert").waitFor();
  await end();
  await page.getByRole("table", { name: "Tables" }).waitFor();
  assert.equal(await focused(page), "Refresh");
});

test("the API reference has its own title, and a way back to the work", async (t) => {
  const page = await open(t, "tables?search=chest");
  // Swagger UI takes seconds to lay out every route.
  await page.route(/openapi\.json/, async (route) => {
    const { openapi, info } = await (await route.fetch()).json();
    await route.fulfill({ json: { openapi, info, paths: {} } });
  });
  await page.getByRole("link", { name: "API" }).click();
  await page.getByText("Randomness for games").waitFor();
  assert.equal(await page.title(), "API reference · Rollhouse");
  await page.getByRole("link", { name: "Back to the dashboard" }).click();
  await visit(page, "Tables");
  assert.equal(await control(page, "Search").inputValue(), "chest");
});
