// The built binary, a scratch folder and a browser. A missing browser is a failure.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const built = execFileSync("cargo", ["build", "--quiet", "--message-format=json"], { encoding: "utf8", maxBuffer: 1e8 });
export const binary = built.trim().split("\n").map((line) => JSON.parse(line).executable).find(Boolean);
export const folder = mkdtempSync(join(tmpdir(), "bfs-trace-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const faults = [];

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

export const HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", "a|b", "50%_\\", "${{1}}", "red\u001b[31m"];
export const hostileEdges = HOSTILE.slice(1).map((name, index) => `"${HOSTILE[index]}" "${name}"\n`).join("");

export function run(line, input = "") {
  return execFileSync(binary, line.split(" "), { input, cwd: folder, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });
}

export function fileAddress(name) {
  return pathToFileURL(join(folder, name)).href;
}

export async function open(address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  await page.goto(address);
  return page;
}

const nameOf = (node) => (Array.isArray(node) ? `(${node})` : node);

/** Asserts that the page shows the queue and the distances of a trace after so many events. */
export async function assertShows(page, trace, count) {
  const queue = [];
  const distances = new Map();
  for (const { event, node, dist } of trace.events.slice(0, count)) {
    if (event === "dequeue") queue.splice(trace.rules.mistake === "stack" ? -1 : 0, 1);
    if (event === "enqueue") queue.push(nameOf(node));
    if (event === "enqueue" && !distances.has(nameOf(node))) distances.set(nameOf(node), String(dist));
  }
  assert.deepEqual(await page.locator("#queue li:not(.remark)").allTextContents(), queue);
  assert.deepEqual(await page.locator("#distances text").allTextContents(), [...distances.values()]);
  const latest = trace.events[count - 1];
  if (latest) assert.ok((await page.textContent("#narration")).includes(nameOf(latest.node)));
}

/** Where a point of the picture is on the screen. */
export function onScreen(page, x, y) {
  return page.locator("#picture").evaluate((picture, point) => {
    const shown = new DOMPoint(...point).matrixTransform(picture.getScreenCTM());
    return [shown.x, shown.y];
  }, [x, y]);
}

export const cellOnScreen = (page, row, col) => onScreen(page, (col + 1.5) * 48, (row + 1.5) * 48);
