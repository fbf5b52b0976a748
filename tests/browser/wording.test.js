// The page speaks of its own fields and menus, and never as a terminal does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, paste, run, says, view, visit } from "./support.js";

/** An option, a command, a backtick, or the same words twice round an "and". */
const OF_A_TERMINAL = /(?<![\w-])--[a-z]|bfs-trace [a-z]|`|help:|(“[^”]+”) and (the menu )?\1/;

async function assertPlain(page, selector) {
  const words = await page.locator(selector).evaluate((box) => {
    const copy = box.cloneNode(true);
    for (const code of copy.querySelectorAll("pre, style")) code.remove();
    return copy.textContent;
  });
  assert.ok(words.trim());
  assert.doesNotMatch(words, OF_A_TERMINAL);
  return words;
}

test("a start or a goal that cannot be is refused in the page's words", async () => {
  const page = await visit();
  await page.click("#rules-toggle");
  for (const [name, typed] of [["goal", "9,9"], ["goal", "3,4"], ["start", "0,2"], ["start", "north"]]) {
    await page.fill(`#rules [name=${name}]`, typed);
    await page.keyboard.press("Enter");
    await says(page, "#notice", typed);
    await assertPlain(page, "#notice-text");
    await page.click("#notice-close");
  }
});

test("a text that cannot be read, or can in several ways, is refused in the page's words", async () => {
  const page = await visit();
  for (const text of ["0 0 1\n1 0 0\n1 0 0\n", "#..\n...\n", "S.#\n..\n?.G\n", "graph { A -- ", "[[0,1],[1,", '{"format": "bfs-trace"}']) {
    await paste(page, text);
    await page.waitForSelector("#refusal p");
    await assertPlain(page, "#refusal");
    await page.keyboard.press("Escape");
  }
});

test("a search past a limit, and an address that means nothing, are refused in the page's words", async () => {
  for (const fragment of ["#puzzle=lock=5", "#example=maze&stop=soon", "#example=nothing", "#example=graph&moves=8", "#example=maze&mistake=slow"]) {
    await assertPlain(await visit(fragment), "#trouble");
  }
});

test("what was assumed is said in the page's words, in every view", async () => {
  const page = await visit();
  await paste(page, "A B\nB C\n");
  await says(page, "#about", "3 vertices");
  await assertPlain(page, "#watch");
  for (const name of ["table", "walk", "practise", "check"]) {
    await view(page, name);
    await assertPlain(page, `#${name}`);
  }
});

test("a verdict on a log is in the page's words", async () => {
  const page = await visit("#example=maze&view=check");
  for (const log of ["0 0\n0 1\n1 1\n2 1\n", "1 1\n2 1\n1 2\n3 1\n", "0 0 1\n1 0 2\n0 1 2\n", "took 0 0\ntook 1 0\n", "Segmentation fault"]) {
    await page.fill("#log", log);
    await page.click("#check-run");
    await page.waitForSelector("#report .verdict");
    await assertPlain(page, "#report");
  }
});

test("a wrong answer about a wall is explained by the picture, which has no #", async () => {
  const wall = JSON.parse(run("export --example maze")).events.findIndex(({ reason }) => reason === "wall");
  const page = await visit(`#example=maze&event=${wall}&quiz`);
  await choose(page, await page.locator("#choices button").first().textContent());
  await says(page, "#verdict", /✕.*wall/);
  assert.doesNotMatch(await assertPlain(page, "#verdict"), /#/);
});
