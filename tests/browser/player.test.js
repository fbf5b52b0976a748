import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { play } from "./players.js";
import { HOSTILE, PROJECTOR, assertShows, fileAddress, folder, hostileEdges, isInView, open, run, says, settled, visit } from "./support.js";

for (const options of ["maze", "clrs-figure --mark dequeue", "maze --mistake stack", "components", "jugs"]) {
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
  await page.waitForURL(/#step=3$/);
});

test("a link opens at its place, with the reason and the running line", async () => {
  const [page, trace] = await play("--example maze", { fragment: "#event=4" });
  await assertShows(page, trace, 4);
  assert.match(await page.textContent("#reason"), /out of bounds/);
  assert.match(await page.textContent("#program [aria-current]"), /< 0/);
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

test("a place that there is not gets a note", async () => {
  const [page] = await play("--example maze", { fragment: "#step=999" });
  await says(page, "#notice", "There is no step 999 here: they run from 0 to 10. This is the end.");
  await page.goto(`${fileAddress("player.html")}#event=x`);
  await says(page, "#notice", "There is no event x");
});

test("searches that start again are numbered, and have the table's rows", async () => {
  const [page] = await play("- --restart", { input: "..#.\n###.\n.#..\n", fragment: "#end" });
  assert.deepEqual(await page.locator("#distances .cell-search").allTextContents(), ["#1", "#1", "#2", "#2", "#2", "#2", "#3"]);
  assert.deepEqual(await page.locator("#rows td:nth-child(2)").allTextContents(), ["0", "1", "2", "-", "3", "4", "5", "6", "-", "7"]);
  const fills = await page.locator("#done path").evaluateAll((paths) => paths.map((path) => getComputedStyle(path).fill));
  assert.equal(new Set(fills).size, 4);
});

test("a puzzle's states appear as they are reached", async () => {
  const [page] = await play("--puzzle jugs=4,3 --goal 2,* --wall 0,3", { fragment: "#step=0" });
  const states = () => page.locator("#picture .name").allTextContents();
  assert.deepEqual(await states(), ["0,0"]);
  await page.click("#step-forward");
  assert.deepEqual(await states(), ["0,0", "4,0", "0,3"]);
  assert.equal(await page.textContent("#reason"), "✕ dead end");
});

test("a wrong search's departure is marked, and announced when a step passes it", async () => {
  const [page] = await play("--example maze --mistake stack");
  assert.ok(await page.isVisible("#departure-mark"));
  for (let step = 0; step < 3; step += 1) {
    assert.doesNotMatch(await page.textContent("#departure"), /correct search/);
    await page.click("#step-forward");
  }
  await says(page, "#departure", /Step 2\..*the correct search dequeues \(1,0\)/);
  await page.click("#departure-go");
  assert.equal(await page.inputValue("#slider"), "7");
});

test("the keys scroll the page and the program", async () => {
  const [page] = await play("--example maze", { ...PROJECTOR, fragment: "#step=1" });
  await page.locator("#program").evaluate((program) => program.scrollTo(0, 0));
  await page.press("#program", "ArrowDown");
  await page.waitForFunction(() => document.getElementById("program").scrollTop > 0);
  await page.press("#play", "PageDown");
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await page.inputValue("#slider"), "6");
});

test("Down scrolls to a player that is still below the screen", async () => {
  const [page] = await play("--example maze", PROJECTOR);
  await page.addStyleTag({ content: "h1 { min-height: 100vh }" });
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await page.inputValue("#slider"), "0");
});

const position = (page) => page.inputValue("#slider");

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, a menu that has the focus leaves Left and Right to the player, and keeps Up and Down`, async () => {
    const [page] = await play("--example maze", { browser });
    await page.focus("#step-forward");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    assert.deepEqual([await page.inputValue("#speed"), await position(page)], ["2", "0"]);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.deepEqual([await page.inputValue("#speed"), await position(page)], ["2", "1"]);
  });
}

/** Opens a menu with the mouse, and takes its next entry. */
async function chooseNextIn(page, menu) {
  const before = await page.inputValue(menu);
  await page.click(menu);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForFunction(([selector, value]) => document.querySelector(selector).value !== value, [menu, before]);
  return page.inputValue(menu);
}

test("after a click on a menu, the table or the program, every key is the player's", async () => {
  const [page] = await play("--example maze");
  await chooseNextIn(page, "#speed");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual([await page.inputValue("#speed"), await position(page)], ["2", "1"]);
  await page.click("#rows tr:nth-child(2)");
  await page.keyboard.press("ArrowRight");
  assert.equal(await position(page), "7");
  await page.click("#program [aria-current]");
  await page.keyboard.press("ArrowDown");
  assert.equal(await position(page), "11");
});

test("after the page's menus of examples and mistakes, Right steps", async () => {
  const page = await visit("#example=maze");
  await page.click("#rules-toggle");
  for (const [menu, name] of [["#examples", "example"], ["#rules [name=mistake]", "mistake"]]) {
    const chosen = await chooseNextIn(page, menu);
    await page.waitForURL(new RegExp(`${name}=${chosen}`));
    await settled(page);
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await page.inputValue(menu), await position(page)], [chosen, "1"]);
  }
});

// The answers are those of LeetCode 200, of Miller and Ranum, and of LeetCode 365, from which the examples come.
for (const [example, question, answer, moves] of [
  ["islands", /How many islands/, "3 islands", []],
  ["word-ladder", /turn fool into sage/, "6 changes", ["change f to p → pool", "change o to l → poll", "change l to e → pole", "change o to a → pale", "change l to g → page", "change p to s → sage"]],
  ["jugs", /Jugs hold 3 and 5.*from state 0,0 to state 0,4/, "7 moves", ["fill the 5 → 0,5", "pour the 5 into the 3 → 3,2", "empty the 3 → 0,2", "pour the 5 into the 3 → 2,0", "fill the 5 → 2,5", "pour the 5 into the 3 → 3,4", "empty the 3 → 0,4"]],
]) {
  test(`${example} states its question, and gives its answer only at the end`, async () => {
    const [page] = await play(`--example ${example}`, PROJECTOR);
    await says(page, "#task", question);
    assert.deepEqual([await page.isVisible("#answer"), await page.isVisible("#solution")], [false, false]);
    await page.keyboard.press("End");
    await says(page, "#answer", answer);
    assert.deepEqual(await page.locator("#solution li").allTextContents(), moves);
    assert.ok(await isInView(page, "#task, #answer, #solution li"));
  });
}

test("under every mistake, a sentence that gives a distance gives the one in the picture", async () => {
  const mistakes = [...run("list").split("Mistakes")[1].matchAll(/^- ([a-z-]+):/gm)].map(([, name]) => name);
  assert.ok(mistakes.length >= 13);
  for (const mistake of mistakes) {
    const example = { "late-mark": "clrs-figure", "stack": "clrs-figure", "one-way-edges": "word-ladder" }[mistake] ?? "revealing";
    const [page, { events }] = await play(`--example ${example} --mistake ${mistake} --max-events 50`);
    const shown = await page.evaluate((count) => Array.from({ length: count }, () => {
      document.getElementById("event-forward").click();
      // What follows these words is said of the correct search.
      const [sentence] = document.getElementById("narration").textContent.split("Here it goes wrong");
      return [sentence, [...document.querySelectorAll("#distances text")].map((text) => text.textContent)];
    }), events.length);
    // The picture's numbers are in the order in which their nodes were first enqueued.
    const order = [...new Set(events.filter(({ event }) => event === "enqueue").map(({ node }) => String(node)))];
    for (const [index, [sentence, numbers]] of shown.entries()) {
      if (events[index].event === "skip") continue;
      const said = [...sentence.matchAll(/distance\D{1,12}(\d+)/g)].map(([, number]) => number);
      assert.deepEqual([...new Set(said)], [numbers[order.indexOf(String(events[index].node))]], `${mistake}, event ${index + 1}: ${sentence}`);
    }
    await page.close();
  }
});

const OPEN_FIELD = `${".".repeat(40)}\n`.repeat(40);

test("a long queue and the program are legible on a projector", async () => {
  const [page] = await play("- --start 20,20", { ...PROJECTOR, input: OPEN_FIELD, fragment: "#step=600" });
  for (const part of ["#picture", "#narration", "#queue li", "#program [aria-current]", "#slider"]) assert.ok(await isInView(page, part), part);
  assert.ok((await page.locator("#program").evaluate((program) => parseFloat(getComputedStyle(program).fontSize))) >= 15);
});

test("a large grid can be zoomed until its distances are legible", async () => {
  const [page] = await play("-", { ...PROJECTOR, input: OPEN_FIELD, fragment: "#step=700" });
  for (let times = 0; times < 3; times += 1) await page.click("#zoom-in");
  assert.ok((await page.locator("#distances text").first().boundingBox()).height >= 12);
  await page.click("#step-forward");
  assert.ok(await isInView(page, "#current"));
});

test("a large maze can be scrubbed", async () => {
  const [page] = await play("-", { input: `${".".repeat(100)}\n`.repeat(100) });
  await page.fill("#slider", "49996");
  assert.deepEqual(await page.locator("#queue li").allTextContents(), ["(99,99)"]);
});

test("it works in a sandboxed frame", async () => {
  const [, trace] = await play("--example maze");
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
