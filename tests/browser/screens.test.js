// What the player keeps in view, on screens of each shape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playProgram, saved, withNoSearch } from "./players.js";
import { PHONE, PROJECTOR, isInView, visit } from "./support.js";

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
const PHONES = [phone(320, 568), phone(568, 320), phone(932, 430)];
const sizeOf = ({ viewport }) => `${viewport.width} x ${viewport.height}`;

/** Asserts that these are in view together, that the page does not scroll sideways, and that no button's words spill out of it. */
async function assertTogether(page, ...parts) {
  const areInView = await Promise.all(parts.map((part) => isInView(page, part)));
  assert.deepEqual(parts.filter((_, index) => !areInView[index]), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
  const spilt = await page.locator("#watch button").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  assert.deepEqual(spilt, []);
}

async function assertQuizFits(page) {
  await page.tap("#quiz-toggle");
  await assertTogether(page, "#frame", "#question", "#choices button");
  for (let times = 0; times < 4; times += 1) {
    await page.tap("#choices button:last-child");
    await assertTogether(page, "#frame", "#question", "#choices button", "#verdict", "#queue li");
  }
}

const CONTROLS = ".controls :is(button, select, input):visible";

for (const screen of PHONES) {
  const openers = {
    "an exported player": async (example) => (await play(`--example ${example}`, { ...screen, fragment: "#event=12" }))[0],
    "the page": (example) => visit(`#example=${example}&event=12`, screen),
  };
  for (const [name, openExample] of Object.entries(openers)) {
    test(`${name} shows the picture with the sentence, and with the answers, at ${sizeOf(screen)}`, async () => {
      for (const example of ["maze", "jugs"]) {
        const page = await openExample(example);
        await assertTogether(page, "#frame", ".stage-bar button:visible", CONTROLS, "#narration", "#queue li");
        await assertQuizFits(page);
      }
    });
  }

  test(`a dry run shows its line, its variables and its sentence together at ${sizeOf(screen)}`, async () => {
    const page = await playProgram(saved, { ...screen, fragment: "#moment=30" });
    await assertTogether(page, "#frame", CONTROLS, "#narration", "#queue li", "#program [aria-current]", "#variables");
    await assertQuizFits(page);
    const alone = await playProgram(withNoSearch, { ...screen, fragment: "#moment=30" });
    await assertTogether(alone, CONTROLS, "#narration", "#program [aria-current]", "#variables");
  });
}

/** In the page: plays every event, and lists those whose node, or whose reason for a skip, is not wholly in the frame. */
function eventsOutOfFrame() {
  const byId = (id) => document.getElementById(id);
  const isOutside = (id) => {
    const [box, frame] = [id, "frame"].map((it) => byId(it).getBoundingClientRect());
    return box.left < frame.left - 1 || box.top < frame.top - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1;
  };
  const events = Array.from({ length: byId("slider").max - 1 }, (_, index) => index + 1);
  return events.filter(() => {
    byId("event-forward").click();
    const subject = ["tested", "current", "waiting"].find((id) => byId(id).getAttribute("d"));
    return isOutside(subject) || (byId("reason").textContent && isOutside("reason"));
  });
}

for (const screen of [PROJECTOR, phone(320, 568)]) {
  for (const options of ["maze", "jugs", "lock --max-events 60", "slide --max-events 60", "word-ladder"]) {
    test(`the subject of each event of ${options} is in view and legible at ${sizeOf(screen)}`, async () => {
      const [page] = await play(`--example ${options}`, screen);
      assert.deepEqual(await page.evaluate(eventsOutOfFrame), []);
      const pixels = await page.locator("#picture :is(.label, .name, .cell-dist)").evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a));
      assert.ok(Math.min(...pixels) >= 9.5, String(Math.min(...pixels)));
    });
  }
}

test("the subject stays in view when a phone is turned, and Fit shows the whole", async () => {
  const [page] = await play("--example jugs", { ...phone(568, 320), fragment: "#event=60" });
  await page.setViewportSize({ width: 320, height: 568 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.deepEqual([await isInView(page, "#tested"), await isInView(page, "#outlines")], [true, false]);
  await page.tap("#zoom-fit");
  await page.tap("#event-forward");
  assert.ok(await isInView(page, "#outlines"));
});
