// What the page saves is what the command line writes, and a saved problem opens with all its rules.

import assert from "node:assert/strict";
import { test } from "node:test";
import { download, dropFile, rule, run, says, setRule, settled, visit } from "./support.js";

test("each download is the command line's file", async () => {
  const page = await visit("#example=graph&lang=python");
  const commands = {
    "player.html": "export --format html --lang python",
    "table.txt": "table",
    "table.md": "table --format markdown",
    "table.csv": "table --format csv",
    "table.tex": "table --format latex",
    "worksheet.txt": "table --blank",
    "worksheet.md": "table --blank --format markdown",
    "worksheet.csv": "table --blank --format csv",
    "worksheet.tex": "table --blank --format latex",
    "walkthrough.txt": "walk --lang python",
    "walkthrough.md": "walk --lang python --format markdown",
    "handout.html": "walk --lang python --format html",
    "answer.txt": "solve",
    "answer.json": "solve --format json",
    "picture.svg": "export --format svg",
    "steps.svg": "export --format svg --steps 0..",
    "picture-neutral.svg": "export --format svg --layout neutral",
    "steps-neutral.svg": "export --format svg --layout neutral --steps 0..",
    "unsolved.svg": "export --format svg --unsolved",
    "search.dot": "export --format dot",
    "slides.html": "export --format slides --lang python",
    "slides-neutral.html": "export --format slides --layout neutral --lang python",
    "trace.json": "export",
    "trace.jsonl": "export --format jsonl",
    "posthoc.trace.json": "export --format posthoc",
    "bfs.json": "export --format algorithm-visualizer",
  };
  assert.deepEqual(await page.locator("#formats button").evaluateAll((all) => all.map((it) => it.value)), ["problem", ...Object.keys(commands)]);
  for (const [name, command] of Object.entries(commands)) {
    // The reader of a download has no command line to add an option to.
    const printed = run(`${command} --example graph`).replace(/ To watch one, .*--mistake .*/, "");
    assert.equal(await download(page, name), printed, name);
  }
});

/** Saves the problem, opens another, and drops the saved one on the page. */
async function saveAndReopen(page) {
  const saved = await download(page, "problem");
  await page.selectOption("#examples", "graph");
  await says(page, "#about", "7 vertices");
  await dropFile(page, "problem.json", saved);
  await page.waitForURL(/#text=/);
  await settled(page);
  return saved;
}

test("an example's dead ends are shown, can be changed, and are saved", async () => {
  const page = await visit("#example=leetcode-752&view=practise");
  await page.click("#rules-toggle");
  assert.equal(await rule(page, "wall"), "0101; 0102; 0201; 1212; 2002");
  await page.fill("#rules [name=goal]", "0010");
  await page.fill("#rules [name=wall]", "0101; 0102");
  await page.keyboard.press("Enter");
  await says(page, "#practise-problem", "dead ends 0101 0102; start");
  await page.click("[data-view=watch]");
  await saveAndReopen(page);
  assert.equal(await rule(page, "wall"), "0101; 0102");
  await page.fill("#rules [name=wall]", "");
  await page.keyboard.press("Enter");
  await says(page, "#about", "4 wheels; start");
});

test("a saved problem names its cells as they were named", async () => {
  const page = await visit();
  await setRule(page, "cells", "xy1");
  const saved = await saveAndReopen(page);
  assert.deepEqual([await rule(page, "cells"), await rule(page, "goal")], ["xy1", "4,3"]);
  assert.equal(run("table", saved), run("table --example maze --coords xy --base 1"));
});
