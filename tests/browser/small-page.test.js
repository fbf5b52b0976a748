// The page round the player on the smallest phones, held either way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, isInView, paste, says, settled, view, visit } from "./support.js";

/** The controls that are shown and stick out at a side of the window. A table may, since it scrolls by itself. */
const cutOff = (page) =>
  page.locator(":is(button, select, input, textarea):visible:not(.scrolls *)").evaluateAll((all) =>
    all.filter((it) => it.getBoundingClientRect().left < 0 || it.getBoundingClientRect().right > document.documentElement.clientWidth).map((it) => it.outerHTML),
  );

for (const [width, height] of [[320, 568], [568, 320], [844, 390]]) {
  const phone = { ...PHONE, viewport: { width, height } };

  test(`${width} x ${height}: nothing is cut off, in any view or dialog`, async () => {
    const page = await visit("#example=maze&event=5", phone);
    for (const part of ["header button", "nav > button", "#picture", "#play", "#narration"]) assert.ok(await isInView(page, part), part);
    const tops = await page.locator("nav > button").evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
    assert.equal(new Set(tops).size, 1, "the tabs stand in one row");
    const assertFits = async (what) => assert.deepEqual([await cutOff(page), await page.evaluate(() => document.documentElement.scrollWidth)], [[], width], what);
    await page.click("#rules-toggle");
    for (const name of ["watch", "table", "walk", "practise", "check"]) {
      await view(page, name);
      await assertFits(name);
    }
    await paste(page, "0 0 1\n1 0 0\n1 0 0\n");
    await page.waitForSelector("#refusal button");
    await page.click("#paste summary");
    await assertFits("a refusal");
    for (const form of ["draw", "puzzle"]) {
      await page.click(`[data-form=${form}]`);
      await assertFits(form);
    }
    await page.keyboard.press("Escape");
    await page.click("#open-downloads");
    await assertFits("downloads");
  });

  test(`${width} x ${height}: the picture is in view with the cell that is being filled in, and with a verdict`, async () => {
    const page = await visit("#example=maze&view=practise", phone);
    await page.getByLabel("skipped, row 9", { exact: true }).focus();
    for (const part of ["#practise svg", "#sheet textarea:focus", "#sheet tr:has(:focus) > :first-child"]) assert.ok(await isInView(page, part), part);

    await view(page, "check");
    await page.fill("#log", "0 0\n0 1\n1 1\n2 1\n");
    await page.click("#check-run");
    await says(page, "#report", "Invalid");
    await settled(page);
    for (const part of ["#check .culprit", "#report .verdict"]) assert.ok(await isInView(page, part), part);
  });
}
