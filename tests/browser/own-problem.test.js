// "Your own problem" uses all that was typed, and nothing that cannot be seen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickCell, download, dropFile, openFile, paste, pick, pressPaste, reload, says, setRule, settled, visit } from "./support.js";

/** It may be a grid with either digit for a wall, or a matrix. */
const DIGITS = "0 0 1\n1 0 0\n1 0 0\n";
const EDGES = "A B\nB C\nC D\n";

const field = (name) => `#paste [name=${name}]`;
const chooseWall = (page) => page.locator("#refusal button", { hasText: /\b1\b.* wall/i }).first().click();

async function withWallOfOne(options) {
  const page = await visit("#example=graph", options);
  await paste(page, DIGITS);
  await chooseWall(page);
  await says(page, "#about", "Grid of 3 x 3");
  return page;
}

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: a choice is taken together with a text that was corrected, and a goal that was typed`, async () => {
    const page = await visit("#example=graph", { browser });
    await paste(page, DIGITS);
    await page.waitForSelector("#refusal button");
    await page.fill("#text", `${DIGITS}0 0 0\n`);
    await page.fill(field("goal"), "3,2");
    await chooseWall(page);
    assert.equal(await download(page, "problem"), "S.#\n#..\n#..\n..G\n");
  });

  test(`${browser}: a wall is shown after a reload, and goes with its text`, async () => {
    const page = await withWallOfOne({ browser });
    await reload(page);
    await page.click("#open-problem");
    assert.deepEqual([await page.isVisible(field("wall")), await page.inputValue(field("wall"))], [true, "1"]);
    await page.keyboard.type("0 1\n1 2\n2 3");
    assert.equal(await page.inputValue(field("wall")), "");
    await page.click("#search-text");
    await says(page, "#about", "graph of 4 vertices and 3 edges");
  });
}

test("a text that Ctrl+Z brings back has its wall again", async () => {
  const page = await withWallOfOne();
  await page.click("#open-problem");
  await page.keyboard.press("x");
  assert.equal(await page.inputValue(field("wall")), "");
  await page.keyboard.press("Control+z");
  assert.equal(await page.inputValue(field("wall")), "1");
});

const ARRIVALS = {
  "a file is opened": (page) => openFile(page, "edges.txt", EDGES),
  "a file is dropped": (page) => dropFile(page, "edges.txt", EDGES),
  "a text is pasted over the old one": async (page) => {
    await page.locator("#text").selectText();
    await pressPaste(page, EDGES);
    await page.click("#search-text");
  },
  "a text is pasted beside the fields": async (page) => {
    await page.focus("#choose-file");
    await pressPaste(page, EDGES);
  },
};

for (const [arrival, arrive] of Object.entries(ARRIVALS)) {
  test(`when ${arrival}, a start that was just typed is used, and the old text's wall is not`, async () => {
    const page = await withWallOfOne();
    await page.click("#open-problem");
    await page.fill(field("start"), "C");
    await arrive(page);
    await says(page, "#about", "graph of 4 vertices and 3 edges; start C");
  });
}

test("a start that was typed and then put away does not apply unseen", async () => {
  const page = await visit();
  await page.click("#open-problem");
  await page.fill(field("start"), "C");
  await page.keyboard.press("Escape");
  await dropFile(page, "edges.txt", EDGES);
  await says(page, "#about", "start A");
});

test("a file that is refused keeps the start that was typed, through the choice that follows", async () => {
  const page = await visit("#example=graph");
  await page.click("#open-problem");
  await page.fill(field("start"), "2,2");
  await openFile(page, "digits.txt", DIGITS);
  await chooseWall(page);
  await says(page, "#about", "start (2,2)");
});

test("a problem that is reopened shows all that is in force, and a correction keeps it", async () => {
  const page = await visit();
  await paste(page, "....\n....\n....\n", { start: "1,1", goal: "2,3" });
  await says(page, "#about", "start (1,1)");
  await setRule(page, "cells", "rc1");
  await setRule(page, "stop", "dequeue");
  await pick(page, "wall");
  await clickCell(page, 0, 0);
  const before = await download(page, "trace.json");

  await page.click("#open-problem");
  assert.deepEqual(await Promise.all(["start", "goal", "cells"].map((name) => page.inputValue(field(name)))), ["2,2", "3,4", "rc1"]);
  assert.deepEqual(await page.locator("#other-options button").allTextContents(), ["Stop: At the goal's dequeue ✕", "Walls drawn or erased: 1 ✕"]);
  await page.click("#search-text");
  assert.equal(await download(page, "trace.json"), before);

  await page.click("#open-problem");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("##..");
  await page.locator("#other-options button", { hasText: "Stop" }).click();
  await page.click("#search-text");
  const { space, rules, starts, goals } = JSON.parse(await download(page, "problem"));
  assert.deepEqual([space.rows, rules.stop, starts, goals], [["#...", "....", "....", "##.."], "never", [[1, 1]], [[2, 3]]]);
  await says(page, "#about", "from 1; start (2,2)");
});

test("a goal that was removed stays removed when the problem is reopened", async () => {
  const page = await visit("#text=S.%0A.G&goal=");
  await page.click("#open-problem");
  await says(page, "#other-options", "No goal");
  await page.click("#search-text");
  await settled(page);
  await says(page, "#about", "no goal");
});

test("a start can be typed as the homework counts it", async () => {
  const page = await visit();
  await page.click("#open-problem");
  await page.fill(field("start"), "3,1");
  await page.selectOption(field("cells"), "xy1");
  await page.fill("#text", "...\n#..\n");
  await page.click("#search-text");
  await says(page, "#about", "2 x 3");
  assert.deepEqual(JSON.parse(await download(page, "trace.json")).starts, [[0, 2]]);
});

test("a text that was left unfinished is there after another problem, and a reload", async () => {
  const page = await withWallOfOne();
  await page.click("#open-problem");
  await page.fill("#text", "Leeds York\nYork ");
  await page.fill(field("goal"), "Hull");
  await page.keyboard.press("Escape");
  await page.selectOption("#examples", "maze");
  await says(page, "#about", "3 x 4");
  await reload(page);
  await page.click("#open-problem");
  assert.deepEqual([await page.inputValue("#text"), await page.inputValue(field("goal"))], ["Leeds York\nYork ", "Hull"]);
});

test("each kind of puzzle keeps what was typed for it", async () => {
  const page = await visit();
  await page.click("#open-problem");
  await page.click("[data-form=puzzle]");
  await page.fill("#puzzle [name=size]", "5,3");
  await page.selectOption("#puzzles", "lock");
  await page.selectOption("#puzzles", "jugs");
  await page.click("#puzzle .primary");
  await says(page, "#about", "Jugs that hold 5 and 3");
});
