import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Rollhouse } from "rollhouse";
import {
  copied,
  facesOf,
  openPage,
  outage,
  press,
  rowsOf,
  runCurl,
  settled,
  startBrowser,
  startServer,
  tabTo,
} from "./support.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => (server.stop(), browser.close()));
const client = new Rollhouse(server.url);

test("two formulas are rolled and compared, and the link and the curl give the same", async (t) => {
  const page = await openPage(t, browser, server.url);
  await settled(page);
  assert.deepEqual(
    (await rowsOf(page, "Figures")).map((row) => row.slice(0, 2)),
    [
      ["4d6kh3", "12.24"],
      ["3d6", "10.5"],
    ],
  );
  assert.equal(await page.locator(".die.dropped").count(), 1);

  await page.getByLabel("Formula", { exact: true }).fill("2d6+3");
  await page.getByLabel("Compare with").fill("1d2+13");
  await page.getByLabel("Seed", { exact: true }).fill("it's & #1");
  await page.keyboard.press("Enter");
  await settled(page);
  const [{ rolls }] = (await client.dice({ notation: "2d6+3", seed: "it's & #1" })).results;
  assert.deepEqual(await facesOf(page.locator(".tray").first()), rolls);
  // Only a 15 against a 14 wins: 1/36 × 1/2.
  assert.match(
    await page.locator(".contest").textContent(),
    /^1.39% First is higher4.17% Equal94.44% Second/,
  );

  const [rolled, odds] = await runCurl(await copied(page, "curl"));
  assert.deepEqual([rolled.results[0].rolls, odds.mean.toFixed(9)], [rolls, "10.000000000"]);
  const other = await openPage(t, browser, await copied(page, "link"));
  await settled(other);
  assert.deepEqual(await facesOf(other.locator("main")), await facesOf(page.locator("main")));
});

test("an error points at its character, and goes when it is fixed", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?b=`, { refusals: [422] });
  const formula = page.getByLabel("Formula", { exact: true });
  await formula.fill("1d8[🔥] + $ + 2");
  await settled(page);
  assert.equal(await page.locator(".fault-place mark").textContent(), "$");
  assert.equal(await formula.getAttribute("aria-invalid"), "true");
  assert.equal(await page.getByRole("alert").count(), 1);
  await formula.fill("9007199254740993 + 1d1");
  await page.getByText("too large to chart").waitFor();
  assert.equal(await page.locator(".total b").textContent(), "9,007,199,254,740,994");
  await press(page, "Fate");
  await settled(page);
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal((await rowsOf(page, "Figures"))[0][3], "−2 to 6");
});

test("the formula, the measure and the chart work by keyboard alone", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?b=`);
  await settled(page);
  await tabTo(page.getByLabel("Formula", { exact: true }));
  await page.keyboard.type("2d6");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.notEqual(await page.getByLabel("Seed", { exact: true }).inputValue(), "1234");
  await tabTo(page.getByRole("radio", { name: "Exactly" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(page.locator(".chart-plot"));
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".chart-readout").textContent(), "At least 11 2d6 8.33%");
});

test("a target total gives each formula's chance of it", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?a=2d6&b=1d20`);
  const target = page.getByLabel("Target total");
  await settled(page);
  await target.fill("11");
  assert.deepEqual(await rowsOf(page, "Target"), [
    ["2d6", "5.56%", "8.33%", "97.22%"],
    ["1d20", "5%", "50%", "55%"],
  ]);
  await target.fill("high");
  assert.match(await page.getByRole("alert").textContent(), /^Target total takes a number/);
  assert.deepEqual([await target.getAttribute("aria-invalid"), await rowsOf(page, "Target")], ["true", []]);
});

test("text that was read as a comment is pointed out, and the page has what its errors advise", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?b=`, { refusals: [422] });
  const notesFor = async (notation) => {
    await page.getByLabel("Formula", { exact: true }).fill(notation);
    await settled(page);
    return page.locator(".formula").first().locator(".caution, .hint, .problem").allTextContents();
  };
  const [{ warnings }] = (await client.dice({ notation: "2d20+5 kh1" })).results;
  assert.equal(
    (await notesFor("2d20+5 kh1"))[0].toLowerCase(),
    warnings[0].detail.replaceAll("`", "").toLowerCase(),
  );
  assert.equal(await page.locator(".dice-notes mark").textContent(), "k");
  assert.deepEqual(await notesFor("1d20 to hit"), ["to hit was read as a comment."]);
  assert.deepEqual(await notesFor("1d20"), []);

  const [refusal] = await notesFor("1d20 # attack");
  assert.doesNotMatch(refusal, /lenient|`/);
  await page.getByLabel(/“(.*)”/.exec(refusal)[1]).check();
  await settled(page);
  assert.equal((await rowsOf(page, "Figures"))[0][1], "10.5");

  assert.doesNotMatch((await notesFor("1d4 + @{strength}"))[0], /attributes/);
  assert.equal(await page.getByLabel("strength").getAttribute("aria-invalid"), "true");
  await page.getByLabel("strength").fill("3");
  await settled(page);
  assert.equal((await rowsOf(page, "Figures"))[0][1], "5.5");
});

test("a check is written as rows, and shows each output's roll and odds", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?mode=check`, { refusals: [422] });
  await press(page, "Year Zero");
  await press(page, "Add output");
  await page.keyboard.type("safe");
  await page.keyboard.press("Tab");
  await page.keyboard.type("banes == 0 and $");
  await settled(page);
  const formula = page.getByLabel("Formula of output 3");
  assert.equal(await formula.getAttribute("aria-invalid"), "true");
  assert.equal(await page.locator(".fault-place mark").textContent(), "$");

  await formula.fill("banes == 0");
  await settled(page);
  // (5/6)³
  assert.deepEqual(
    (await rowsOf(page, "Odds of safe")).map((row) => row[2]),
    ["42.13%", "57.87%"],
  );
  const [{ outputs, rolls }] = (await runCurl(await copied(page, "curl")))[0].results;
  assert.deepEqual(await facesOf(page.locator(".tray")), [...rolls.base.rolls, ...rolls.skill.rolls]);
  assert.deepEqual(await page.locator(".outputs dd").allTextContents(), [
    String(outputs.successes),
    String(outputs.banes),
    outputs.safe ? "yes" : "no",
  ]);

  await page.getByLabel("Name of output 3").fill("banes");
  await page.getByRole("alert").filter({ hasText: "Two outputs are called banes" }).waitFor();
  await press(page, "Remove output 3");
  await press(page, "Undo");
  assert.equal(await formula.inputValue(), "banes == 0");
});

test("every example rolls, and Undo brings back the work that it replaced", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?a=3d7`);
  for (const [mode, label] of [
    ["Formulas", "Formula"],
    ["Check", "Formula of roll 1"],
  ]) {
    await page.getByRole("radio", { name: mode }).check();
    const field = page.getByLabel(label, { exact: true });
    await field.fill("3d7");
    const examples = await page
      .getByRole("group", { name: "Examples" })
      .getByRole("button")
      .allTextContents();
    for (const name of examples) {
      await press(page, name);
      await settled(page);
      assert.deepEqual(await page.locator(".problem, .caution, .empty").allTextContents(), [], name);
    }
    for (const name of examples.toReversed()) await press(page, `Undo: Opened ${name}`);
    assert.equal(await field.inputValue(), "3d7");
  }
});

test("a roll comes by itself after an outage, and no older one is shown meanwhile", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?b=`, { refusals: ["ERR_FAILED"] });
  await settled(page);
  const end = await outage(page);
  await page.getByLabel("Formula", { exact: true }).fill("5d1");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  assert.equal(await page.locator(".die, .chart").count(), 0);
  await end();
  assert.equal(await page.locator(".total b").textContent(), "5");
});

test("a list rolls the choice that it shows, whatever was answered before it became one", async (t) => {
  const page = await openPage(t, browser, `${server.url}/#/dice?b=&a=${encodeURIComponent("?{Bonus|0}")}`);
  const total = async () => (await settled(page), page.locator(".total b").textContent());
  await page.getByLabel("Bonus").fill("50");
  assert.equal(await total(), "50");
  await page.getByLabel("Formula", { exact: true }).fill("?{Bonus|1|2}");
  assert.deepEqual([await total(), await page.getByLabel("Bonus").inputValue()], ["1", "1"]);
});
