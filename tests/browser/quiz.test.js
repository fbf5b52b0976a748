// The player's quiz.

import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./players.js";
import { choose, clickCell, onScreen, run, says, visit } from "./support.js";

/** What the terminal's quiz says of the last of these answers. */
function saidInTerminal(options, answers) {
  const verdicts = run(`walk --quiz ${options}`, `${answers.join("\n")}\n`).split("\n\n").filter((part) => /^(Not quite|Correct)/.test(part));
  return verdicts.at(-1).replaceAll("\n", " ");
}

for (const [options, answers] of [
  ["--example maze", ["(0,0)", "visited", "3", "wall", "enqueue", "1", "out of bounds", "(0,1)"]],
  ["--example graph --mistake stack", ["0", "enqueue", "1", "enqueue", "1", "enqueue", "1", "1"]],
  ["--puzzle slide --start 12/03", ["12/03", "out of bounds", "0", "visited"]],
]) {
  test(`the quiz on ${options} explains as the terminal's does`, async () => {
    const [page] = await play(options, { fragment: "#quiz" });
    for (const [index, answer] of answers.entries()) {
      await choose(page, answer);
      assert.equal((await page.textContent("#verdict")).slice(2), saidInTerminal(options, answers.slice(0, index + 1)));
    }
  });
}

test("each question counts once, and the score is kept", async () => {
  const [page] = await play("--example maze");
  const score = () => page.textContent("#score");
  await page.click("#quiz-toggle");
  await page.dblclick("#choices button");
  assert.equal(await score(), "Score: 1 of 1");
  await choose(page, "wall");
  await page.click("#event-back");
  await clickCell(page, 0, 0);
  await choose(page, "enqueue");
  assert.equal(await score(), "Score: 1 of 2");

  await page.click("#play");
  await page.click("#quiz-toggle");
  assert.equal(await score(), "Score: 1 of 2");
  await page.waitForURL(/quiz$/);
  await page.reload();
  assert.ok(await page.isVisible("#score"));
  assert.equal(await score(), "Score: 1 of 2");
  await page.click("#quiz-again");
  assert.equal(await score(), "Score: 0 of 0");
});

test("the quiz asks no distance of a repeat, and goes back past a dropped one", async () => {
  // Events: A in, A out, B in, C in, B out, A skipped, C in again, C out, two skips, C out, and C dropped.
  const [page] = await play("- --mark dequeue", { input: "A B\nA C\nB C\n", fragment: "#event=6&quiz" });
  await choose(page, "enqueue");
  assert.match(await page.textContent("#question"), /Which node/);
  await page.keyboard.press("End");
  for (const position of ["10", "9", "8", "7"]) {
    await page.click("#event-back");
    assert.equal(await page.inputValue("#slider"), position);
  }
});

test("the quiz asks where a later search starts", async () => {
  const [page] = await play("- --restart", { input: "A B\nC D\n", fragment: "#event=5&quiz" });
  assert.match(await page.textContent("#question"), /next search start/);
  await choose(page, "D");
  assert.match(await page.textContent("#verdict"), /D is not the first unmarked vertex. It is C./);
});

test("the quiz lays a graph out so as to give no distance away", async () => {
  const places = (page) => page.locator("#front .name").evaluateAll((names) => names.map((name) => ["x", "y"].map((axis) => Number(name.getAttribute(axis)))));
  const liesInLayers = ([, ...rest]) => [0, 1].some((axis) => new Set(rest.slice(0, 3).map((place) => place[axis])).size === 1);
  const [page] = await play("--example graph");
  assert.ok(liesInLayers(await places(page)));
  await page.click("#quiz-toggle");
  assert.ok(!liesInLayers(await places(page)));
  await page.mouse.click(...(await onScreen(page, ...(await places(page))[0])));
  assert.equal(await page.textContent("#score"), "Score: 1 of 1");
});

const focused = (page) => page.evaluate(() => document.activeElement.textContent);

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, Q moves the focus to the answers, the arrows choose, and Enter answers`, async () => {
    const [page] = await play("--example maze", { browser, fragment: "#event=2" });
    const choices = async (...keys) => {
      const seen = [];
      for (const key of keys) seen.push(await page.keyboard.press(key).then(() => focused(page)));
      return seen;
    };
    const seen = await choices("q", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight");
    const [first, second, third, last] = await page.locator("#choices button").allTextContents();
    assert.deepEqual(seen, [first, second, third, second, first, last, first]);
    assert.deepEqual([await page.inputValue("#slider"), await page.textContent("#score")], ["2", "Score: 0 of 0"]);
    assert.deepEqual(await choices("Enter", "ArrowRight", "Enter"), ["0", "1", "enqueue"]);
    assert.equal(await page.textContent("#score"), "Score: 2 of 2");
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await page.inputValue("#slider"), "4");
  });
}

test("an arrow skips no question when the focus is elsewhere", async () => {
  const [page] = await play("--example maze", { fragment: "#event=2&quiz" });
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await focused(page), await page.inputValue("#slider")], ["enqueue", "2"]);
});

test("a key that is held down acts once", async () => {
  const [page] = await play("--example maze");
  for (const key of ["q", "Enter", " "]) {
    for (let times = 0; times < 10; times += 1) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  assert.equal(await page.textContent("#score"), "Score: 2 of 2");
});

test("no notice stays over the quiz", async () => {
  const page = await visit("#example=maze&quiz");
  for (const button of ["#play", "#play", "#quiz-toggle"]) await page.click(button);
  assert.deepEqual([await page.isVisible("#question"), await page.isVisible("#notice")], [true, false]);
  await page.click("[data-tool=wall]");
  await page.click("#quiz-toggle");
  assert.equal(await page.isVisible("#notice"), false);
  await page.click("#copy-link");
  await page.waitForSelector("#notice");
  await page.click("#choices button");
  assert.deepEqual([await page.isVisible("#verdict"), await page.isVisible("#notice")], [true, false]);
});

test("a link that is opened at a distance question asks its own question", async () => {
  const [page] = await play("--example maze", { fragment: "#event=2&quiz" });
  await choose(page, "enqueue");
  await says(page, "#question", "What distance");
  await page.goto(page.url().replace(/#.*/, "#event=3&quiz"));
  await says(page, "#question", "What happens to the neighbour (-1,0)");
  assert.equal(await page.isVisible("#verdict"), false);
  await choose(page, "out of bounds");
  await says(page, "#verdict", "Correct");
});

for (const options of ["maze --mistake late-mark", "clrs-figure --mark dequeue", "graph --mistake stack", "islands", "jugs"]) {
  test(`the trace of ${options} answers every question, for a full final score`, async () => {
    const [page, { events }] = await play(`--example ${options}`, { fragment: "#quiz" });
    const asked = await page.evaluate((events) => {
      let count = 0;
      for (; document.querySelector("#choices button"); count += 1) {
        const { event, node, dist, reason, from } = events[document.getElementById("slider").value];
        const name = Array.isArray(node) ? `(${node})` : node;
        const fate = reason?.replaceAll(/[_-]/g, " ").replace("already ", "") ?? event;
        const right = /distance/.test(document.getElementById("question").textContent) ? String(dist) : event === "dequeue" || !from ? name : fate;
        [...document.querySelectorAll("#choices button")].find((button) => button.textContent === right).click();
      }
      return count;
    }, events);
    assert.ok(asked > events.length / 2);
    assert.equal(await page.textContent("#question"), `The quiz is over. Final score: ${asked} of ${asked}.`);
  });
}

test("the final score counts what was left out, and Enter does not wipe it", async () => {
  // It asks for each dequeue, for the fate and the distance of B, and for the fate of A.
  const [page] = await play("-", { input: "A B\n" });
  for (const key of ["q", "Enter", "End", "Enter"]) await page.keyboard.press(key);
  assert.equal(await focused(page), "The quiz is over. Final score: 1 of 1. Not answered: 4 of 5.");
  await page.click("#quiz-again");
  assert.deepEqual([await focused(page), await page.textContent("#score")], ["A", "Score: 0 of 0"]);
});
