// The player of somebody's own program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playProgram as play, saved, withNoSearch, withProgram } from "./players.js";
import { HOSTILE, PHONE, PROJECTOR, assertShows, choose, isInView, says, told } from "./support.js";

const texts = (page, selector) => page.locator(selector).allTextContents();
const runningLine = (page) => page.locator("#program li").evaluateAll((lines) => lines.findIndex((line) => line.ariaCurrent) + 1);

for (const [name, screen] of Object.entries({ projector: PROJECTOR, phone: PHONE })) {
  test(`each line shows what it changed, all on a ${name}'s screen`, async () => {
    const page = await play(saved, screen);
    for (const { line, changes = [] } of saved.program.statements.slice(0, 30)) {
      await page.click("#line-forward");
      assert.equal(await runningLine(page), line);
      assert.deepEqual((await texts(page, "#variables .is-changed b")).sort(), changes.map((change) => change.name).sort());
      for (const part of ["#program [aria-current]", "#narration", "#picture", "#variables", "#queue", ".controls button"]) {
        assert.ok(await isInView(page, part), `${part} on line ${line}`);
      }
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
  });
}

test("it steps by event and by step, forwards and back, and ends with the output", async () => {
  const page = await play(saved);
  const trace = { ...saved, rules: {} };
  for (const [index, event] of saved.events.entries()) {
    await page.keyboard.press("Shift+ArrowRight");
    await assertShows(page, trace, index + 1);
    assert.equal(await runningLine(page), event.line);
  }
  assert.equal(await page.textContent("#output"), "nothing yet");
  const variables = await texts(page, "#variables li");
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#output"), "moves: 5\n");
  await page.click("#line-back");
  assert.equal(await page.textContent("#output mark"), "moves: 5\n");
  await page.click("#event-back");
  assert.deepEqual(await texts(page, "#variables li"), variables);
  await page.click("#step-back");
  await assertShows(page, trace, 46);
  await page.waitForURL(new RegExp(`#moment=${await page.inputValue("#slider")}$`));
  await page.reload();
  await assertShows(page, trace, 46);
});

test("a page of later steps begins with the variables as they then stood", async () => {
  const [whole, part] = [await play(saved, { fragment: "#step=4" }), await play(saved, { options: "--steps 4..5", fragment: "#step=4" })];
  for (const selector of ["#variables li", "#queue li", "#narration"]) assert.deepEqual(await texts(part, selector), await texts(whole, selector));
});

test("the quiz asks what the program does, and answers with its line", async () => {
  const page = await play(saved, { fragment: "#quiz" });
  for (const answer of ["(0,0)", "enqueue", "1", "wall"]) await choose(page, answer);
  await says(page, "#verdict", "Line 8 skips (-1,0) [up] as out of bounds");
  await says(page, "#score", "3 of 4");
});

test("it follows a program through its files, its calls and its searches", async () => {
  const at = (statement, file, search) => ({ statement, file, line: 1, search });
  const events = [
    { event: "enqueue", node: [0, 0], dist: 0, ...at(1, "b.py", 1) },
    { event: "enqueue", node: "A", dist: 0, ...at(3, "b.py", 2) },
    { event: "enqueue", node: "B", dist: 0, ...at(3, "b.py", 2) },
    { event: "enqueue", node: "C", dist: 0, ...at(3, "b.py", 2) },
    { event: "dequeue", node: "B", dist: 0, ...at(4, "b.py", 2) },
    { event: "skip", node: null, from: "B", reason: "other", test: HOSTILE[0], ...at(4, "b.py", 2) },
  ];
  const statement = (file, frame, name) => ({ file, line: 1, source: HOSTILE[0], function: frame ? "bfs" : "", frame, changes: [{ name, frame, value: HOSTILE[0] }] });
  const statements = [statement("a.py", 0, "total"), statement("b.py", 1, "first"), statement("a.py", 0, "total"), statement("b.py", 2, "second"), statement("b.py", 2, "second")];
  const searches = [{ queue: "q" }, { queue: "q", space: { kind: "graph", vertices: ["A", "B", "C"], edges: [] } }];
  const files = [{ name: "a.py", text: "main" }, { name: "b.py", text: HOSTILE[0] }];
  const page = await play({ ...withProgram(saved, { files, statements, searches }), events });
  await page.click("#event-forward");
  assert.deepEqual([await page.inputValue("#source-file"), await texts(page, "#variables b")], ["b.py", ["first", "total"]]);
  await page.click("#line-forward");
  assert.deepEqual([await page.textContent("#program"), await texts(page, "#variables b")], ["main", ["total"]]);
  await page.selectOption("#search", "Search 2");
  assert.deepEqual(await texts(page, "#queue li"), ["A"]);
  for (let step = 0; step < 2; step += 1) await page.click("#step-forward");
  assert.deepEqual(await texts(page, "#queue li"), ["A", "C"]);
  await told(page, `skips a neighbour, by the test “${HOSTILE[0]}”`);
  await page.selectOption("#source-file", "a.py");
  assert.equal(await runningLine(page), 0);
});

test("one quiz, with one score, goes through the pictures of several searches", async () => {
  const alone = (node, search) => ["enqueue", "dequeue"].map((event) => ({ event, node, dist: 0, statement: search, line: 1, search }));
  const searches = [{ queue: "q" }, { queue: "q", space: { kind: "graph", vertices: ["A"], edges: [] } }];
  const page = await play({ ...withProgram(saved, { searches }), events: [...alone([0, 0], 1), ...alone("A", 2)] }, { fragment: "#quiz" });
  for (const answer of ["(0,0)", "A"]) {
    await choose(page, answer);
    await says(page, "#verdict", "Correct");
  }
  assert.equal(await page.textContent("#question"), "The quiz is over. Final score: 2 of 2.");
});

test("a program with no search has its lines alone", async () => {
  const page = await play(withNoSearch);
  await told(page, "No search was found");
  for (const key of ["ArrowRight", "ArrowDown", "q", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await runningLine(page), 14);
  assert.deepEqual([await page.isVisible("#picture"), await page.isVisible("#output")], [false, true]);
});

test("a run that is too long holds its beginning, and says so", async () => {
  const statements = Array(200_001).fill({ line: 1, source: "pass" });
  const page = await play({ ...withProgram(saved, { searches: [], statements }), events: [] }, { fragment: "#end" });
  await says(page, "#left-out", "its first 200,000 lines and events");
  await told(page, "only a part of the run");
});
