// Practise and Check keep the user's work, and show a verdict only on the work that is there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { download, dropFile, printedTable, reload, run, says, setRule, settled, view, visit } from "./support.js";

const cell = (page, heading, row) => page.getByLabel(`${heading}, row ${row}`, { exact: true });
const redCells = (page) => page.locator("#sheet [aria-invalid=true]").evaluateAll((all) => all.map((it) => it.ariaLabel));

async function setForm(page, form) {
  await page.selectOption("#practise [name=form]", form);
  await settled(page);
}

/** Copies the command line's table into the sheet, but for the rows that are `leftOut`, counted from 1. */
async function copyKey(page, options, leftOut = []) {
  const [header, ...rows] = printedTable(options);
  const answers = Object.fromEntries(rows.flatMap((texts, row) => (leftOut.includes(row + 1) ? [] : texts.map((text, column) => [`${header[column]}, row ${row + 1}`, text]))));
  await page.locator("#sheet-table textarea").evaluateAll((fields, given) => {
    for (const field of fields) Object.assign(field, { value: given[field.ariaLabel] ?? "" }).dispatchEvent(new Event("input"));
  }, answers);
  return rows.length;
}

/** The number of marks that the table loses. */
async function mark(page) {
  await page.click("#mark");
  const [, score, outOf] = (await page.textContent("#marks .verdict")).match(/(\d+) out of (\d+)/);
  return outOf - score;
}

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: work is there again when the form or a rule is changed back`, async () => {
    const page = await visit("#example=graph&view=practise", { browser });
    await cell(page, "node", 3).fill("3");
    await setForm(page, "node");
    await cell(page, "dist", 2).fill("1");
    await setForm(page, "step");
    assert.equal(await cell(page, "node", 3).inputValue(), "3");
    for (const [name, other, first] of [["order", "sorted", "reversed"], ["stop", "dequeue", "never"]]) {
      await setRule(page, name, other);
      await settled(page);
      assert.equal(await cell(page, "node", 3).inputValue(), "", "another search has a sheet of its own");
      await setRule(page, name, first);
    }
    await setRule(page, "mistake", "stack");
    await settled(page);
    assert.equal(await cell(page, "node", 3).inputValue(), "3");
    await setForm(page, "node");
    assert.equal(await cell(page, "dist", 2).inputValue(), "1");
  });

  test(`${browser}: a long answer can be read back whole`, async () => {
    const page = await visit("#example=maze&view=practise", { browser });
    await cell(page, "skipped", 3).pressSequentially("down: out of bounds; up: already visited; right: wall; left: out of bounds");
    await cell(page, "queue", 3).fill("(0,0) ".repeat(12));
    await page.fill("#sheet-path textarea", "(0,0) -> ".repeat(20));
    const clipped = () => page.locator("#sheet textarea").evaluateAll((all) => all.filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth).length);
    assert.equal(await clipped(), 0);
    await reload(page);
    assert.equal(await clipped(), 0);
  });
}

test("a last row that is left out is red, and is named", async () => {
  const page = await visit("#example=maze&view=practise");
  await copyKey(page, "--example maze", [11]);
  await page.fill("#sheet-path textarea", "(0,0) (1,0) (2,0) (2,1) (2,2) (2,3)");
  assert.equal(await mark(page), 5);
  assert.deepEqual(await redCells(page), ["node", "dist", "enqueued", "skipped", "queue"].map((heading) => `${heading}, row 11`));
  await says(page, "#marks", "The table lacks step 10, worth 5 marks.");
});

for (const example of ["maze", "clrs-figure"]) {
  test(`${example}: in each form, there is a red cell for each lost mark`, async () => {
    const page = await visit(`#example=${example}&view=practise`);
    for (const form of await page.locator("#practise [name=form] option").evaluateAll((all) => all.map((it) => it.value))) {
      await setForm(page, form);
      const options = `--example ${example} ${{ step: "--per dequeue", node: "--per node" }[form] ?? `--style ${form}`}`;
      const last = await copyKey(page, options);
      for (const leftOut of [[last], [last - 1, last], [4], [4, 6, last], Array.from({ length: last }, (_, row) => row + 1)]) {
        await copyKey(page, options, leftOut);
        assert.equal(await mark(page), (await redCells(page)).length, `${form} without the rows ${leftOut}`);
      }
    }
  });
}

for (const [fragment, options] of [["form=event", ""], ["form=layer&mistake=stack", ""], ["form=aima&mistake=late-mark", " --style aima"]]) {
  test(`with ${fragment}, the worksheet that is downloaded is the one on the screen`, async () => {
    const page = await visit(`#example=maze&${fragment}&view=practise`);
    const printed = printedTable(`--example maze --blank${options}`);
    const shown = await page.locator("#sheet tr").evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (it) => it.textContent.replaceAll("\n", "; ") || "-")));
    assert.deepEqual(shown, printed);
    assert.equal(await download(page, "worksheet.md"), run(`table --example maze --blank${options} --format markdown`));
    await says(page, "#practise-task", "Reaching a goal does not end the search.");
  });
}

test("a score goes when a cell changes, and the cells that lost marks can still be found", async () => {
  const page = await visit("#example=clrs-figure&form=node&view=practise");
  await copyKey(page, "--example clrs-figure --per node");
  const distances = page.getByLabel(/^dist, row/);
  await distances.first().fill("8");
  await distances.last().fill("9");
  assert.equal(await mark(page), 2);
  await distances.first().fill("");
  assert.doesNotMatch(await page.textContent("#marks"), /Score|first lost/);
  assert.deepEqual([await redCells(page), await page.locator(".was-wrong").count()], [[], 1]);
  await copyKey(page, "--example clrs-figure --per node");
  assert.equal(await mark(page), 0);
  assert.equal(await page.locator(".was-wrong").count(), 0);
});

/** A right search of the example `graph`, though not in the order that it lists. */
const OTHER_ORDER = "0\n1\n2\n3\n4\n5\n6\n";
const WITH_A_STACK = "0\n1\n4\n2\n5\n3\n6\n";

async function check(page, log, verdict) {
  await page.fill("#log", log);
  await page.click("#check-run");
  await says(page, "#report .verdict", verdict);
}

test("a verdict and its picture go when the log or any option changes", async () => {
  const page = await visit("#example=graph&view=check");
  const changes = [() => page.fill("#log", OTHER_ORDER), () => page.check("#exact"), () => page.check("#counts-nodes"), () => page.fill("#pattern", "{node}")];
  for (const change of changes) {
    await check(page, WITH_A_STACK, "Invalid");
    await page.waitForSelector("#check .culprit");
    await change();
    assert.equal(await page.locator("#report .verdict, #check .culprit").count(), 0);
  }
});

test("a verdict that comes late is not shown on work that has changed since", async () => {
  const page = await visit("#example=graph&view=check");
  const pressAndType = (button, field) => page.evaluate((selectors) => {
    document.querySelector(selectors[0]).click();
    Object.assign(document.querySelector(selectors[1]), { value: "3" }).dispatchEvent(new Event("input"));
  }, [button, field]);
  await page.fill("#log", OTHER_ORDER);
  await pressAndType("#check-run", "#log");
  await sleep(1000);
  assert.equal(await page.locator(":is(#report, #marks) .verdict").count(), 0);
  await page.fill("#log", "");
  await view(page, "practise");
  await pressAndType("#mark", "#sheet textarea");
  await sleep(1000);
  assert.equal(await page.locator(":is(#report, #marks) .verdict").count(), 0);
});

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: a reload keeps the log's options, and so its verdict`, async () => {
    const page = await visit("#example=graph&view=check", { browser });
    const log = OTHER_ORDER.replace(/(\d)\n/g, "took $1\n");
    await check(page, log, /^Valid/);
    await page.check("#exact");
    await page.check("#counts-nodes");
    await page.fill("#pattern", "took {node}");
    await check(page, log, "Invalid");
    await reload(page);
    await says(page, "#report .verdict", "Invalid");
    assert.deepEqual([await page.isChecked("#exact"), await page.isChecked("#counts-nodes"), await page.inputValue("#pattern")], [true, true, "took {node}"]);
  });
}

test("a saved trace binds a log to its rules, and the box shows that", async () => {
  const page = await visit();
  await dropFile(page, "key.json", run("export --example graph"));
  await says(page, "#about", "7 vertices");
  await view(page, "check");
  assert.ok(await page.isChecked("#exact"));
  await check(page, OTHER_ORDER, "Invalid");
  await page.selectOption("#examples", "graph");
  await says(page, "#report .verdict", /^Valid/);
  assert.equal(await page.isChecked("#exact"), false);
});

test("a file that is dropped on a log takes its place, and that can be undone", async () => {
  const page = await visit("#example=graph&view=check");
  await check(page, OTHER_ORDER, /^Valid/);
  await dropFile(page, "log.txt", WITH_A_STACK);
  await says(page, "#report .verdict", "Invalid");
  await page.click("#notice-actions button");
  await says(page, "#report .verdict", /^Valid/);
  assert.equal(await page.inputValue("#log"), OTHER_ORDER);
});
