// The one-file page, from a `file:` address with the network off.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { smallPage as address } from "./pages.js";
import { HOSTILE, PHONE, PROJECTOR, assertShows, download, drag, dropFile, hostileEdges, isInView, open, paste, printedTable, run, says, setRule, told, view } from "./support.js";

async function visit(fragment = "", options = {}) {
  const page = await open(`${address}${fragment}`, { offline: true, ...PROJECTOR, ...options });
  await page.waitForSelector("#screen[aria-busy=false]");
  return page;
}

const shownTable = (page) => page.locator("#table-body tr").evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent.replaceAll("\n", "; "))));

test("the file is under 4 MB", () => assert.ok(statSync(address).size < 4_000_000));

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: it plays a search, and the address holds all of it`, async () => {
    const page = await visit("", { browser });
    await paste(page, "A B\nA C\nB D\nC D\n", { goal: "D" });
    await says(page, "#about", "4 vertices");
    await setRule(page, "order", "reversed");
    await told(page, "A -> C -> D");
    await page.click("#step-back");
    await page.click("#step-back");
    await page.waitForFunction(() => location.hash.endsWith("step=3"));
    const other = await visit(await page.evaluate(() => location.hash), { browser });
    await assertShows(other, JSON.parse(run("export --goal D --order reversed", "A B\nA C\nB D\nC D\n")), 10);
    await page.click("#undo");
    await says(page, "#about", "as listed");
  });

  test(`${browser}: a maze can be drawn`, async () => {
    const page = await visit("", { browser });
    await page.click("#open-problem");
    await page.click("[data-form=draw]");
    await page.click("#draw .primary");
    await told(page, "is 18 moves away");
    await drag(page, [0, 1], [6, 1]);
    await drag(page, [7, 3], [1, 3]);
    await told(page, "is 32 moves away");
    assert.equal(await download(page, "problem"), `S#..........\n${".#.#........\n".repeat(6)}...#.......G\n`);
  });

  test(`${browser}: a refusal's remedy is a button`, async () => {
    const page = await visit("", { browser });
    await paste(page, "0 1 1\n1 0 0\n1 0 0\n");
    await page.locator("#refusal button", { hasText: "matrix" }).click();
    await says(page, "#about", "3 vertices");
  });

  test(`${browser}: the table and the walkthrough are shown`, async () => {
    const page = await visit("#example=clrs-figure&view=table", { browser });
    for (const style of ["clrs", "algs4", "aima", "open-closed", "paths"]) {
      await page.selectOption("#table [name=form]", style);
      const printed = printedTable(`--example clrs-figure --style ${style}`);
      await page.waitForFunction((last) => document.querySelector("#table-body tr").lastChild.textContent === last, printed[0].at(-1));
      assert.deepEqual(await shownTable(page), printed);
    }
    await view(page, "walk");
    await says(page, "#walk-body :is(h2, h3)", "Step 1");
  });

  test(`${browser}: a log's first impossible entry is shown in the picture`, async () => {
    const page = await visit("#example=maze&view=check", { browser });
    await page.fill("#log", "0 0\n0 1\n1 1\n2 1\n2 0\n2 2\n2 3\n1 3\n0 3\n1 0\n");
    await page.click("#check-run");
    await says(page, "#report", /Invalid.*Entry 3, on line 3/s);
    const middle = (selector) => page.locator(selector).evaluate((path) => [path.getBBox().y, path.getBBox().x].map((length) => Math.round(length / 48) - 1));
    assert.deepEqual([await middle("#check .culprit"), await middle("#check .due")], [[1, 1], [1, 0]]);
  });

  test(`${browser}: a table filled in by hand is marked`, async () => {
    const page = await visit("#text=A+B%0AA+C%0AB+D&goal=D&view=practise", { browser });
    const [header, ...key] = printedTable("--goal D", "A B\nA C\nB D");
    const field = (row, column) => page.getByLabel(`${header[column]}, row ${row + 1}`, { exact: true });
    for (let row = 2; row < key.length; row += 1) {
      for (let column = 1; column < header.length; column += 1) await field(row, column).fill(key[row][column]);
    }
    await page.fill("#sheet-path textarea", "A B D");
    await page.click("#mark");
    await says(page, "#marks", "16 out of 16");
    await field(3, 2).fill("7");
    await page.reload();
    await page.click("#mark");
    await says(page, "#marks", "15 out of 16");
    assert.equal(await page.getAttribute("#sheet [aria-invalid=true]", "aria-label"), "dist, row 4");
  });
}

test("for every example, the table is the command line's, and the player shows it or says why not", async () => {
  const page = await visit("#view=table");
  const names = await page.locator("#examples optgroup option").evaluateAll((options) => options.map((option) => option.value));
  assert.ok(names.length >= 30);
  for (const name of names) {
    await page.goto(`${address}#example=${name}&view=table`);
    await page.waitForFunction((example) => document.getElementById("examples").value === example, name);
    await page.waitForSelector("#screen[aria-busy=false]");
    assert.deepEqual(await shownTable(page), printedTable(`--example ${name}`).slice(0, 2001), name);
    await page.click("[data-view=watch]");
    await page.locator("#watch:visible, #trouble:has-text('past the limit')").waitFor();
  }
});

test("a dropped file is opened, in UTF-16 too, and so is a saved trace", async () => {
  const page = await visit();
  const drop = (bytes) => dropFile(page, "mine.txt", bytes);
  await drop(Buffer.from("\ufeffŁódź Kraków\r\nKraków Gdańsk\r\n", "utf16le"));
  await says(page, "#about", "start Łódź");
  await drop(Buffer.from(run("export --example maze --mistake stack")));
  await says(page, "#warning", "stack");
  await drop([0x50, 0x4b, 3, 4, 0, 0xff]);
  await says(page, "#notice", "mine.txt is not Unicode text");
});

test("a puzzle can be chosen, and one past a limit is refused in words", async () => {
  const page = await visit();
  await page.click("#open-problem");
  await page.click("[data-form=puzzle]");
  await page.click("#puzzle .primary");
  await says(page, "#about", "Jugs that hold 4 and 3");
  await page.click("#open-problem");
  await page.click("[data-form=puzzle]");
  await page.selectOption("#puzzles", "slide");
  await page.fill("#puzzle [name=start]", "867/254/301");
  await page.click("#puzzle .primary");
  await says(page, "#trouble", "past the limit");
  await page.click("#trouble button");
  await says(page, "#about", "Sliding puzzle");
});

test("a long search leaves the page awake, and can be stopped", async () => {
  const page = await visit();
  await page.goto(`${address}#puzzle=lock=7&view=table`);
  await page.click("#stop-work");
  await says(page, "#trouble", "You stopped the search");
  await page.selectOption("#examples", "maze");
  await says(page, "#table-body", "51 events");
});

test("an address that means nothing is refused, and the page goes on", async () => {
  const page = await visit("#example=maze&stop=soon");
  await says(page, "#trouble", "“soon”");
  await page.selectOption("#examples", "graph");
  await says(page, "#about", "7 vertices");
});

test("pasted names stay text in every view", async () => {
  const page = await visit();
  await paste(page, hostileEdges);
  await says(page, "#about", HOSTILE[0]);
  for (const name of ["table", "walk", "practise", "check"]) {
    await view(page, name);
    await says(page, `#${name}`, HOSTILE[0]);
  }
  await page.fill("#log", `${HOSTILE[0]}\n<img src=y>\n`);
  await page.click("#check-run");
  await page.waitForSelector("#report .verdict");
  assert.equal(await page.locator("img, a:not(#python-page)").count(), 0);
});

test("every view fits a phone's width, and the player its height", async () => {
  const page = await visit("#event=3", PHONE);
  for (const part of ["#picture", "#play", "#narration", "#queue li"]) assert.ok(await isInView(page, part), part);
  await page.click("#rules-toggle");
  for (const name of ["watch", "table", "walk", "practise", "check"]) {
    await view(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, name);
  }
});
