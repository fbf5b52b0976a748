// The page over HTTP: the problem that `serve` is given, its editor, and what can go wrong with a server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PROJECTOR, assertShows, choose, clickCell, download, drag, folder, isInView, onScreen, open, paste, pick, rule, run, says, setRule, startServer, told } from "./support.js";

async function serve(...options) {
  const { server, address } = await startServer(...options);
  const page = await open(address, PROJECTOR);
  await page.waitForSelector("#watch");
  return Object.assign(page, { server });
}

function serveText(text, ...options) {
  writeFileSync(join(folder, "served.txt"), text);
  return serve("served.txt", ...options);
}

test("a program's trace is shown with its own lines, and cannot be edited", async () => {
  const page = await serve("--example", "maze");
  await paste(page, readFileSync(new URL("../version-3/maze.json", import.meta.url), "utf8"));
  await says(page, "#program", "queue.popleft()");
  await page.fill("#slider", await page.getAttribute("#slider", "max"));
  await says(page, "#output", "moves: 5");
  assert.equal(await page.isVisible("[data-tool=wall]"), false);
  await page.click("#event-back");
  await says(page, "#program [aria-current]", 'grid[nr][nc] == "#"');
  await page.click("[data-view=table]");
  await page.selectOption("#table [name=form]", "line");
  await says(page, "#table", "queue.popleft()");
  await page.selectOption("#examples", "maze");
  await page.click("[data-view=watch]");
  await told(page, "an event at a time");
  assert.deepEqual([await page.isVisible("#variables"), await page.isVisible("[data-tool=wall]")], [false, true]);
});

test("clicks set the ends, and a drag draws a wall", async () => {
  const page = await serve("--example", "maze", "--lang", "c");
  await told(page, "5 moves away");
  await pick(page, "start");
  await clickCell(page, 0, 3);
  await told(page, "2 moves away");
  await pick(page, "goal");
  await clickCell(page, 0, 0);
  await told(page, "7 moves away");
  await pick(page, "wall");
  await drag(page, [1, 0], [1, 1]);
  await told(page, "There is no path");

  const maze = await download(page, "problem");
  assert.equal(maze, "G.#S\n###.\n....\n");
  assert.equal(await download(page, "trace.json"), run("export", maze));
  assert.equal(await download(page, "player.html"), run("export --format html", maze));
  await page.fill("#slider", "17");
  await assertShows(page, JSON.parse(run("export", maze)), 17);

  await page.click("#undo");
  await told(page, "7 moves away");
  await page.keyboard.press("Control+y");
  await says(page, "#position", "event 17");
});

test("a reload and Back keep the work, and the menus show the rules in force", async () => {
  const page = await serve("--example", "maze");
  await pick(page, "wall");
  await clickCell(page, 1, 0);
  await setRule(page, "moves", "8");
  await told(page, "3 moves away");
  await page.click("#step-back");
  await page.waitForURL(/step=/);
  const position = await page.textContent("#position");
  await page.reload();
  await says(page, "#position", position);
  assert.equal(await rule(page, "moves"), "8");
  await page.goBack();
  await told(page, "5 moves away");
  assert.equal(await rule(page, "moves"), "4");
  assert.equal(await download(page, "problem"), "S.#.\n#.#.\n...G\n");
});

test("an edit works after the page has stood idle", async () => {
  const page = await serve("--example", "maze");
  await sleep(12_000);
  await setRule(page, "moves", "8");
  await told(page, "3 moves away");
});

test("the missing move is one of those in use", async () => {
  const page = await serve("--example", "maze");
  await setRule(page, "mistake", "missing-move=up");
  await says(page, "#warning", "never tries the move up");
  await setRule(page, "moves", "knight");
  await says(page, "#notice", "no longer in use");
  const moves = JSON.parse(run("export --example maze --moves knight")).rules.moves;
  await says(page, "#warning", /move \w+-\w+-\w+/);
  assert.equal(await page.locator("#rules option[value^=missing-move]").count(), moves.length);
  assert.doesNotMatch(await page.textContent("#program"), /down, (up, )?right/);
});

test("the grid stays still whatever is announced", async () => {
  const page = await serve("--example", "maze", "--mistake", "stack");
  await pick(page, "wall");
  const box = await page.locator("#back .floor").boundingBox();
  await drag(page, [1, 3], [2, 2]);
  await told(page, "not reached");
  await clickCell(page, 0, 0);
  await says(page, "#notice", "cannot be a wall");
  assert.deepEqual(await page.locator("#back .floor").boundingBox(), box);
});

test("a goal that displaces a wall or other goals says so, and can be undone", async () => {
  const page = await serveText("S.#G\n...G\n");
  await pick(page, "goal");
  await clickCell(page, 0, 2);
  await says(page, "#notice", /The wall at \(0,2\) is removed.*replaces 2 other goals/s);
  await told(page, "2 moves away");
  await page.click("#notice-actions button");
  await told(page, "4 moves away");
  assert.equal(await download(page, "problem"), "S.#G\n...G\n");
});

test("an edit during the quiz is explained, and a tool pauses the quiz", async () => {
  const page = await serve("--example", "maze");
  await pick(page, "start");
  await page.click("#quiz-toggle");
  await choose(page, "(0,0)");
  await clickCell(page, 2, 2);
  await says(page, "#notice", "during the quiz");
  await pick(page, "wall");
  await clickCell(page, 2, 2);
  await told(page, "There is no path");
});

test("a download is of the latest edit, though its search has not come back", async () => {
  const page = await serve("--example", "maze");
  await pick(page, "wall");
  await page.route("**/ask", async (route) => {
    if (!route.request().postData().includes("download")) await sleep(1000);
    await route.continue().catch(() => {});
  });
  await clickCell(page, 1, 0);
  assert.equal(await download(page, "problem"), "S.#.\n#.#.\n...G\n");
});

test("a server that has stopped is named in plain words", async () => {
  const page = await serve("--example", "maze");
  await pick(page, "wall");
  page.server.kill();
  await once(page.server, "exit");
  await clickCell(page, 1, 0);
  await says(page, "#notice", "The server has stopped");
});

test("a large grid can be zoomed, and edited with the keyboard alone", async () => {
  const page = await serveText(`${".".repeat(40)}\n`.repeat(40), "--goal", "30,0");
  await page.press("[data-tool=wall]", "Enter");
  for (let times = 0; times < 3; times += 1) await page.press("#zoom-in", "Enter");
  await page.keyboard.press("Tab");
  for (const key of [...Array(29).fill("ArrowDown"), " "]) await page.keyboard.press(key);
  await told(page, "32 moves away");
  assert.ok(await isInView(page, "#cursor"));
});

test("thin walls are drawn on the sides of cells", async () => {
  const page = await serveText("+--+--+\n|S  G |\n+  +  +\n|  |  |\n+--+--+\n");
  await pick(page, "wall");
  await page.mouse.click(...(await onScreen(page, 96, 72)));
  await told(page, "There is no path");
  await page.mouse.click(...(await onScreen(page, 96, 120)));
  await told(page, "3 moves away");
});

test("a vertex can be clicked, and stays where it is", async () => {
  const page = await serve("--example", "graph");
  await pick(page, "start");
  const across = () => page.locator("#front .name").evaluateAll((names) => names.map((name) => name.getAttribute("x")));
  const [before, box] = [await across(), await page.locator("#front .name", { hasText: "4" }).boundingBox()];
  await page.mouse.click(box.x + 2, box.y + 2);
  await told(page, "4 -> 1 -> 0 -> 3 -> 6");
  assert.deepEqual(await across(), before);
});

for (const options of ["--example clrs-figure --start x --goal r --order reversed", "--example map --moves 8 --stop dequeue --mistake stack"]) {
  test(`the problem of ${options} opens again as the same search`, async () => {
    const page = await serve(...options.split(" "));
    const saved = await download(page, "problem");
    assert.equal(run("export", saved), run(`export ${options}`));
    await page.selectOption("#examples", "maze");
    await says(page, "#about", "3 x 4");
    await paste(page, saved);
    assert.equal(await download(page, "trace.json"), run(`export ${options}`));
  });
}
