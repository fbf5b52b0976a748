// The page changes a problem only when it is asked to, and every change can be undone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cellOnScreen, clickCell, download, drag, onScreen, paste, pick, reload, rule, says, setRule, settled, told, view, visit } from "./support.js";

const address = (text) => `#${new URLSearchParams({ text })}`;
const EMPTY_MAZE = `S${".".repeat(11)}\n${`${".".repeat(12)}\n`.repeat(6)}${".".repeat(11)}G\n`;
const toolInHand = (page) => page.getAttribute("[data-tool][aria-pressed=true]", "data-tool");
const wallCount = async (page) => (await download(page, "problem")).split("#").length - 1;

test("pointing at a cell or a vertex during a lesson changes nothing", async () => {
  const page = await visit("#example=maze&event=5");
  await clickCell(page, 1, 0);
  await drag(page, [2, 0], [2, 2]);
  await settled(page);
  await says(page, "#position", "event 5");
  assert.ok(await page.isDisabled("#undo"));

  await pick(page, "start");
  await page.selectOption("#examples", "graph");
  await says(page, "#about", "7 vertices");
  assert.equal(await toolInHand(page), "look");
  const box = await page.locator("#front .name", { hasText: "4" }).boundingBox();
  await page.mouse.click(box.x + 2, box.y + 2);
  await settled(page);
  await says(page, "#position", "event 0");
  assert.equal(await rule(page, "start"), "0");
});

test("only an empty maze opens with a tool in hand, and a tool does not go on to the next problem", async () => {
  const page = await visit("#example=maze&view=table");
  await page.click("#open-problem");
  await page.click("[data-form=draw]");
  await page.click("#draw .primary");
  await told(page, "18 moves away");
  assert.equal(await toolInHand(page), "wall");
  await page.click("#undo");
  await says(page, "#about", "3 x 4");
  assert.equal(await toolInHand(page), "look");
  await pick(page, "goal");
  await paste(page, "S.\n.G\n");
  await says(page, "#about", "2 x 2");
  assert.equal(await toolInHand(page), "look");
});

for (const tool of ["look", "start", "goal"]) {
  test(`with the tool ${tool}, a swipe over the picture scrolls the page, and edits nothing`, async () => {
    const page = await visit("#example=maze&event=5", PHONE);
    await pick(page, tool);
    const [x, y] = await cellOnScreen(page, 2, 1);
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let up = 10; up <= 120; up += 10) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForFunction(() => scrollY > 50);
    await settled(page);
    assert.ok(await page.isDisabled("#undo"));
  });
}

test("a tap sets the start", async () => {
  const page = await visit("#example=maze", PHONE);
  await pick(page, "start");
  await page.touchscreen.tap(...(await cellOnScreen(page, 0, 3)));
  await told(page, "2 moves away");
});

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: after a choice of example or of mistake, Right takes a step`, async () => {
    const page = await visit("#example=maze&event=5", { browser });
    await page.click("#rules-toggle");
    for (const [menu, choice] of [["#examples", "graph"], ["#rules [name=mistake]", "stack"]]) {
      await page.focus(menu);
      await page.selectOption(menu, choice);
      await says(page, "#position", "event 0");
      await page.keyboard.press("ArrowRight");
      await says(page, "#position", "event 1");
      await settled(page);
      assert.equal(await page.inputValue(menu), choice);
    }
  });
}

for (const where of [{ browser: "chromium" }, { browser: "firefox" }, { isServed: true }]) {
  test(`${where.browser ?? "serve"}: Undo goes back through 60 walls and a reload to the beginning, and stops there`, async () => {
    const page = await visit(address(EMPTY_MAZE), where);
    await pick(page, "wall");
    for (let wall = 0; wall < 60; wall += 1) await clickCell(page, 1 + (wall % 6), 1 + Math.floor(wall / 6));
    assert.equal(await wallCount(page), 60);
    await page.keyboard.press("Control+z");
    await page.waitForFunction(() => !location.hash.includes("6.10"));
    await reload(page);
    assert.equal(await wallCount(page), 59);

    await page.keyboard.down("Control");
    for (let times = 0; times < 80; times += 1) await page.keyboard.down("z");
    for (const key of ["z", "Control"]) await page.keyboard.up(key);
    assert.equal(await download(page, "problem"), EMPTY_MAZE);
    assert.ok(await page.isDisabled("#undo"));
    await page.waitForFunction(() => !location.hash.includes("toggled"));
    for (let times = 0; times < 70; times += 1) await page.keyboard.press("Control+y");
    assert.equal(await wallCount(page), 60);
  });
}

test("the menus can be worked with the keyboard alone", async () => {
  const page = await visit("#example=graph");
  await page.keyboard.press("Tab");
  const next = await page.locator("#examples option:checked + option").getAttribute("value");
  await page.keyboard.press("ArrowDown");
  await page.waitForURL(new RegExp(`example=${next}`));
  await page.press("#rules-toggle", "Enter");
  while (!(await page.evaluate(() => document.activeElement.name === "order"))) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await says(page, "#about", "sorted order");
});

test("a drag is one edit, a new edit ends what could be redone, and Undo leaves the view as it is", async () => {
  const page = await visit(address(EMPTY_MAZE));
  await pick(page, "wall");
  await drag(page, [1, 1], [1, 5], [4, 5]);
  await clickCell(page, 6, 0);
  assert.equal(await wallCount(page), 9);
  await page.click("#undo");
  assert.equal(await wallCount(page), 8);
  await clickCell(page, 6, 1);
  await settled(page);
  assert.ok(await page.isDisabled("#redo"));
  await view(page, "table");
  await page.click("#undo");
  await page.click("#undo");
  assert.equal(await wallCount(page), 0);
  assert.ok(await page.isVisible("#table"));
});

test("Back and Undo agree", async () => {
  const page = await visit();
  await setRule(page, "moves", "8");
  await setRule(page, "stop", "dequeue");
  await page.waitForURL(/stop=dequeue/);
  await page.goBack();
  await says(page, "#about", "queue is empty");
  await page.click("#undo");
  await says(page, "#about", "Moves down, up, right, left;");
  assert.ok(await page.isDisabled("#undo"));
});

test("a maze of thin walls stays one when its last wall is erased", async () => {
  const page = await visit(address("+--+--+\n|S  G |\n+  +  +\n|  |  |\n+--+--+\n"));
  const before = await download(page, "trace.json");
  await pick(page, "wall");
  const clickSide = async () => {
    await page.mouse.click(...(await onScreen(page, 94, 120)));
    await settled(page);
  };
  await clickSide();
  assert.notEqual(await download(page, "trace.json"), before);
  await page.waitForURL(/toggled/);
  await reload(page);
  await pick(page, "wall");
  await clickSide();
  assert.equal(await download(page, "trace.json"), before);
});

test("an example that was changed says so, and choosing it again opens it afresh", async () => {
  const page = await visit();
  await pick(page, "wall");
  await clickCell(page, 1, 0);
  await says(page, "#about", "3 x 4");
  await settled(page);
  assert.equal(await page.textContent("#examples option:checked"), "maze (changed)");
  // A browser tells of no choice unless the entry is another one.
  await page.press("#open-problem", "Shift+Tab");
  await page.keyboard.press("ArrowUp");
  assert.equal(await download(page, "problem"), "S.#.\n..#.\n...G\n");
  await settled(page);
  assert.equal(await page.inputValue("#examples"), "maze");
  assert.equal(await page.locator("#examples option", { hasText: "(changed)" }).count(), 0);
});

test("a list of goals that is refused stays in its field, to be corrected", async () => {
  const page = await visit();
  await page.click("#rules-toggle");
  await page.fill("#rules [name=goal]", "0,3; 2,0; 9,9");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#rules [name=goal][aria-invalid=true]");
  for (const key of ["Backspace", "Backspace", "Backspace", "1", ",", "1", "Enter"]) await page.keyboard.press(key);
  await says(page, "#about", "goals (0,3) (2,0) (1,1)");
  assert.equal(await page.locator("#rules [aria-invalid=true]").count(), 0);
});
