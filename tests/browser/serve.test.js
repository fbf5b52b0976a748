import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertShows, binary, cellOnScreen, onScreen, open, run } from "./support.js";

async function serve(context, ...options) {
  const server = spawn(binary, ["serve", ...options]);
  context.after(() => server.kill());
  return open(String(await once(server.stdout, "data")).trim());
}

const told = (page, text) => page.locator("#narration", { hasText: text }).waitFor();

async function download(page, kind) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#download-${kind}`)]);
  return readFileSync(await file.path(), "utf8");
}

test("clicks set the ends, and a drag draws a wall", async (context) => {
  const page = await serve(context, "--example", "maze");
  await told(page, "5 moves away");
  await page.mouse.click(...(await cellOnScreen(page, 0, 3)));
  await told(page, "2 moves away");
  await page.check("[value=goal]");
  await page.mouse.click(...(await cellOnScreen(page, 0, 0)));
  await told(page, "7 moves away");
  await page.check("[value=wall]");
  await page.mouse.move(...(await cellOnScreen(page, 1, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await cellOnScreen(page, 1, 1)));
  await page.mouse.up();
  await told(page, "is not reached");

  const maze = await download(page, "maze");
  assert.equal(maze, "G.#S\n###.\n....\n");
  assert.equal(await download(page, "trace"), run("export", maze));
  assert.equal(await download(page, "page"), run("export --format html", maze));
  await page.fill("#slider", "17");
  await assertShows(page, JSON.parse(run("export", maze)), 17);
});

test("the rules can be changed on its own map", async (context) => {
  const page = await serve(context);
  const maze = await download(page, "maze");
  await page.selectOption("#moves", "8");
  await told(page, `${JSON.parse(run("solve --moves 8 --format json", maze)).moves} moves away`);
  await page.selectOption("#stop", "dequeue");
  await told(page, "stops at the goal");
  await page.selectOption("#mistake", "stack");
  await page.locator("#warning", { hasText: "stack" }).waitFor();
  assert.equal(await download(page, "trace"), run("export --moves 8 --stop dequeue --mistake stack", maze));
});

test("a vertex can be clicked", async (context) => {
  const page = await serve(context, "--example", "graph");
  const place = await page.locator("#front .name", { hasText: "4" }).evaluate((name) => ["x", "y"].map((axis) => Number(name.getAttribute(axis))));
  await page.mouse.click(...(await onScreen(page, ...place)));
  await told(page, "4 -> 1 -> 0 -> 3 -> 6");
});
