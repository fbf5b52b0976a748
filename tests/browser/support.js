// The built binary, a scratch folder and the browsers. A missing browser is a failure.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** The binary that `cargo test` builds: `cargo build` would compile every dependency again, with other features. */
function buildBinary() {
  const built = execFileSync("cargo", ["test", "--no-run", "--test=suite", "--quiet", "--message-format=json"], { encoding: "utf8", maxBuffer: 1e8 });
  return built.trim().split("\n").map((line) => JSON.parse(line)).find(({ target }) => target?.kind[0] === "bin").executable;
}

export const binary = process.env.BFS_TRACE ?? buildBinary();
export const folder = mkdtempSync(join(tmpdir(), "bfs-trace-"));
const downloadsPath = join(folder, "downloads");
mkdirSync(downloadsPath);
const faults = [];

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" }),
  // Later releases of Playwright send a command that Debian's Firefox lacks, so package.json pins this one.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", downloadsPath }),
};
const browsers = {};
const pages = [];
const servers = [];

afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
after(async () => {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
  for (const server of servers) server.kill();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };

export const HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", "a|b", "50%_\\", "${{1}}", "red\u001b[31m"];
export const hostileEdges = HOSTILE.slice(1).map((name, index) => `"${HOSTILE[index]}" "${name}"\n`).join("");

export function run(line, input = "") {
  return execFileSync(binary, line.split(" "), { input, cwd: folder, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });
}

export function fileAddress(name) {
  return pathToFileURL(join(folder, name)).href;
}

export async function open(address, { browser = "chromium", ...options } = {}) {
  browsers[browser] ??= await LAUNCHERS[browser]();
  const page = await browsers[browser].newPage({ viewport: { width: 1280, height: 900 }, ...options });
  pages.push(page);
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  await page.goto(address);
  return page;
}

/** Starts `serve`, which runs until the file's tests are done. */
export async function startServer(...options) {
  const server = spawn(binary, ["serve", ...options], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const [address] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  return { server, address: String(address).trim() };
}

let shared;

/** Opens the one-file page from disk, with the network off. With `isServed` or PAGE=serve, it opens that of `serve`, which is quicker to build. */
export async function visit(fragment = "#example=maze", { isServed = process.env.PAGE === "serve", ...options } = {}) {
  const offline = !isServed;
  const address = offline ? (await import("./pages.js")).smallPage : (await (shared ??= startServer())).address;
  const page = await open(address + fragment, { offline, ...PROJECTOR, ...options });
  await settled(page);
  return page;
}

/** Waits until every edit has been made, and its result is shown. */
export async function settled(page) {
  await page.waitForSelector("#screen[aria-busy]");
  await page.evaluate("session.edits.then(() => {})");
  await page.waitForSelector("#screen[aria-busy=false]");
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function view(page, name) {
  await page.click(`[data-view=${name}]`);
  await page.waitForSelector(`#${name}`);
}

export const pick = (page, tool) => page.click(`[data-tool=${tool}]`);
export const rule = (page, name) => page.inputValue(`#rules [name=${name}]`);

/** Drops a file with this content on the page. */
export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(([fileName, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
    return transfer;
  }, [name, Buffer.from(content).toString("base64")]);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Presses "Open a file…" in the dialog, and chooses a file with this content. */
export async function openFile(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#choose-file")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Pastes from the clipboard, wherever the focus is. */
export async function pressPaste(page, text) {
  await page.evaluate((copied) => document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", copied);
    event.preventDefault();
  }, { once: true }), text);
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+v");
}

/** The command line's table, read from its CSV. A quote before a cell keeps a spreadsheet from computing it, and a `-` is left out. */
export function printedTable(options, input) {
  const cells = (line) => Array.from(`,${line}`.matchAll(/,(?:"((?:[^"]|"")*)"|([^,]*))/g), (found) => (found[1]?.replaceAll('""', '"') ?? found[2]).replace(/^'/, "") || "-");
  return run(`table ${options} --format csv`, input).trimEnd().split(/\r?\n/).map(cells);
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
  assert.deepEqual(await page.locator("#distances :is(.cell-dist, .vertex-dist)").allTextContents(), [...distances.values()]);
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

export async function clickCell(page, row, col) {
  await page.mouse.click(...(await cellOnScreen(page, row, col)));
}

export async function drag(page, ...cells) {
  await page.mouse.move(...(await cellOnScreen(page, ...cells[0])));
  await page.mouse.down();
  for (const cell of cells.slice(1)) await page.mouse.move(...(await cellOnScreen(page, ...cell)));
  await page.mouse.up();
}

/** Waits until an element is shown with these words. */
export const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const told = (page, text) => says(page, "#narration", text);

export const choose = (page, choice) => page.locator("#choices").getByText(choice, { exact: true }).click();

/** Whether all of an element lies in the window, and in each frame that could clip it. */
export function isInView(page, selector) {
  return page.locator(selector).evaluateAll((all) =>
    all.length > 0 &&
    all.every((it) => {
      const box = it.getBoundingClientRect();
      const frames = [{ top: 0, left: 0, bottom: innerHeight, right: innerWidth }];
      for (let outer = it.parentElement; outer !== document.body; outer = outer.parentElement) {
        if (getComputedStyle(outer).overflow !== "visible") frames.push(outer.getBoundingClientRect());
      }
      return box.height > 0 && frames.every((frame) => box.top >= frame.top - 1 && box.left >= frame.left - 1 && box.bottom <= frame.bottom + 1 && box.right <= frame.right + 1);
    }),
  );
}

/** The file that the page makes under a name. */
export async function download(page, name) {
  await page.click("#open-downloads");
  const isFirefox = page.context().browser() === browsers.firefox;
  const coming = isFirefox ? savedByFirefox() : page.waitForEvent("download").then(async (file) => readFileSync(await file.path(), "utf8"));
  await page.click(`#formats [value="${name}"]`);
  const text = await coming;
  await page.click("#downloads .title button");
  return text;
}

/** Firefox announces no download, so its folder is watched. */
async function savedByFirefox() {
  for (let tries = 0; tries < 30; tries += 1) {
    await sleep(500);
    const name = readdirSync(downloadsPath).find((it) => !it.endsWith(".part"));
    const text = name && readFileSync(join(downloadsPath, name), "utf8");
    if (!text) continue;
    rmSync(join(downloadsPath, name));
    return text;
  }
  assert.fail("nothing was downloaded");
}

export async function paste(page, text, fields = {}) {
  await page.click("#open-problem");
  await page.fill("#text", text);
  for (const name of ["start", "goal"]) await page.fill(`#paste [name=${name}]`, fields[name] ?? "");
  await page.click("#paste .primary");
}

export async function setRule(page, name, value) {
  if (await page.isHidden("#rules")) await page.click("#rules-toggle");
  await page.selectOption(`#rules [name=${name}]`, value);
}
