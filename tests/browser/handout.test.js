// The walkthrough as a handout: on paper, on a phone, and with names that look like markup.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, PHONE, fileAddress, hostileEdges, open, run } from "./support.js";

/** The room inside the margins of US Letter, whose pages are the shorter, and of A4, whose are the narrower. */
const PAPER = { width: 673, height: 942 };

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

for (const example of ["maze", "romania", "islands", "word-ladder", "jugs", "thin-walls"]) {
  test(`the handout of ${example} fits the paper, and its pictures can be read`, async () => {
    run(`walk --example ${example} -o ${example}.html`);
    const page = await open(fileAddress(`${example}.html`), { viewport: PAPER });
    await page.emulateMedia({ media: "print" });
    assert.equal(await overflows(page), false);
    const pictures = await page.locator("figure svg").evaluateAll((all) => all.map((svg) => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width));
    assert.ok(pictures.length > 2 && pictures.every((scale) => scale > 0.49), `${pictures}`);
    const unbroken = await page.locator(".step, figure").evaluateAll((all) => all.map((part) => part.getBoundingClientRect().height));
    assert.ok(Math.max(...unbroken) < PAPER.height);
  });
}

test("a handout fits a phone, and names stay text", async () => {
  run("walk --as edges -o hostile.html", hostileEdges);
  const page = await open(fileAddress("hostile.html"), PHONE);
  assert.equal(await overflows(page), false);
  assert.equal(await page.locator("img, script").count(), 0);
  assert.equal(await page.locator(".queue b").first().textContent(), HOSTILE[0]);
});
