import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE, assertShows, cellOnScreen, fileAddress, folder, hostileEdges, open, run } from "./support.js";

async function play(options, { input = "", fragment = "", ...browserOptions } = {}) {
  run(`export ${options} -o player.html`, input);
  return [await open(fileAddress("player.html") + fragment, browserOptions), JSON.parse(run(`export ${options}`, input))];
}

for (const options of ["maze", "clrs-figure --mark dequeue", "maze --mistake stack"]) {
  test(`each event of ${options} shows what the trace holds`, async () => {
    const [page, trace] = await play(`--example ${options}`);
    for (let count = 1; count <= trace.events.length; count += 1) {
      await page.keyboard.press("ArrowRight");
      await assertShows(page, trace, count);
    }
    assert.equal(await page.isVisible("#warning"), options.includes("mistake"));
  });
}

test("buttons, keys, the slider and the table all move it", async () => {
  const [page, trace] = await play("--example maze");
  // Step 0 has one event, and every other step has five.
  for (const [act, count] of [
    [() => page.click("#step-forward"), 1],
    [() => page.click("#step-forward"), 6],
    [() => page.click("#event-forward"), 7],
    [() => page.click("#step-back"), 6],
    [() => page.click("#event-back"), 5],
    [() => page.fill("#slider", "33"), 33],
    [() => page.keyboard.press("ArrowLeft"), 32],
    [() => page.keyboard.press("ArrowDown"), 36],
    [() => page.keyboard.press("ArrowUp"), 31],
    [() => page.keyboard.press("Home"), 0],
    [() => page.click("#rows tr:nth-child(4)"), 16],
  ]) {
    await act();
    assert.equal(await page.inputValue("#slider"), String(count));
    await assertShows(page, trace, count);
  }
  assert.ok(page.url().endsWith("#step=3"));
});

test("a link opens at its place, with the reason and the running line", async () => {
  const [page, trace] = await play("--example maze", { fragment: "#event=4" });
  await assertShows(page, trace, 4);
  assert.match(await page.textContent("#reason"), /out of bounds/);
  assert.match(await page.textContent("#program [aria-current]"), /nr < 0/);
  assert.equal(await page.getAttribute("#narration", "aria-live"), "polite");
  await assertShows(await open(`${fileAddress("player.html")}#step=2`), trace, 11);
});

test("it plays to the path at the end", async () => {
  const [page] = await play("--example maze");
  for (const key of ["+", "+", "+", " "]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#speed"), "25");
  await page.waitForURL(/#end$/);
  assert.match(await page.textContent("#narration"), /5 moves away/);
  assert.equal((await page.getAttribute("#on-path", "d")).match(/M/g).length, 6);
});

test("the quiz is answered by clicking", async () => {
  const [page, trace] = await play("--example maze");
  await page.click("#quiz-toggle");
  await page.mouse.click(...(await cellOnScreen(page, 0, 0)));
  for (const choice of ["enqueue", "1", "wall"]) await page.locator("#choices").getByText(choice, { exact: true }).click();
  assert.equal(await page.textContent("#score"), "Score: 3 of 4");
  assert.match(await page.textContent("#narration"), /Not quite.*out of bounds/);
  await assertShows(page, trace, 4);
});

test("a large maze can be scrubbed", async () => {
  const [page] = await play("-", { input: `${".".repeat(100)}\n`.repeat(100) });
  await page.fill("#slider", "49996");
  assert.deepEqual(await page.locator("#queue li").allTextContents(), ["(99,99)"]);
});

test("it fits a phone, and works in a sandboxed frame", async () => {
  const [phone, trace] = await play("--example maze", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
  writeFileSync(join(folder, "host.html"), '<iframe sandbox="allow-scripts" src="player.html" width="1000" height="800"></iframe>');
  const frame = (await open(fileAddress("host.html"))).frames()[1];
  await frame.click("#step-forward");
  await assertShows(frame, trace, 1);
});

test("hostile names stay text", async () => {
  const [page] = await play("-", { input: hostileEdges, fragment: "#end" });
  assert.deepEqual((await page.locator("#rows td:nth-child(2)").allTextContents()).slice(1, 6), HOSTILE.slice(0, 5).map((name) => (name.includes(" ") ? `"${name}"` : name)));
  assert.equal(await page.locator("img").count(), 0);
});
