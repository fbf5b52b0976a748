// "My program", from a `file:` address with the network off.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pythonPage, smallPage } from "./pages.js";
import { HOSTILE, binary, download, folder, isInView, open, says } from "./support.js";

const FIELDS = ["code", "input", "expected", "call", "arguments", "seconds"];

async function visit(options = {}, address = `${pythonPage}#view=my-program`) {
  const page = await open(address, { offline: true, ...options });
  page.setDefaultTimeout(120_000);
  await page.waitForSelector("#screen[aria-busy=false]");
  return page;
}

async function fill(page, given) {
  await page.locator("#program-more").evaluate((details) => (details.open = true));
  for (const name of FIELDS) await page.fill(`#program-form [name=${name}]`, given[name] ?? "");
}

/** Presses Run, and returns the words of the result. */
async function runs(page, given) {
  if (given) await fill(page, given);
  await page.click("#run");
  await page.waitForSelector("#program-form[aria-busy=false]");
  await page.waitForSelector("#screen[aria-busy=false]");
  return page.innerText("#program-result");
}

/** What the command line says of the same program. */
function atTheCommandLine({ code, input = "", expected, call, seconds }) {
  writeFileSync(join(folder, "program.py"), code);
  const options = Object.entries({ expect: expected, call, timeout: seconds }).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  return JSON.parse(spawnSync(binary, ["run", "program.py", "--format=json", ...options], { cwd: folder, input, encoding: "utf8" }).stdout);
}

async function assertAgrees(page, given) {
  await runs(page, given);
  const essence = ({ verdict, causes, certainty, source_lines, step, fix, cases }) => ({ verdict, causes, certainty, source_lines, step, fix, cases });
  assert.deepEqual(essence(await page.evaluate("myProgram.latest.report.findings")), essence(atTheCommandLine(given)));
  assert.doesNotMatch(await page.innerText("#program-report"), /--[a-z]|`|bfs-trace run/);
}

/** A program of `tests/watched/causes/`, wrong and mended. */
function withCause(name) {
  const text = readFileSync(new URL(`../watched/causes/${name}.py`, import.meta.url), "utf8");
  const expected = /Should print: (.*)/.exec(text)[1];
  return ["$1$2", "$1$3"].map((line) => ({ code: text.replace(/^( *)(.*) {2}# right: (.*)$/m, line), expected }));
}

const [STACK, MENDED] = withCause("stack");
const CLASS = `class Solution:
    def fewest(self, rooms: List[List[int]], goal: int) -> int:
        line, seen = deque([(0, 0)]), {0}
        while line:
            room, moves = line.popleft()
            if room == goal:
                return moves
            for other in rooms[room]:
                if other not in seen:
                    seen.add(other)
                    line.append((other, moves + 1))
        return -1
`;

test("the file is under 15 MB, and holds Pyodide's notice", () => {
  assert.ok(statSync(pythonPage).size < 15_000_000);
  assert.match(readFileSync(pythonPage, "utf8"), /Pyodide [\d.]+, unchanged[^]*Mozilla Public License Version 2\.0/);
});

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: a wrong program gets its cause, its fix and the player, and a mended one is valid`, async () => {
    const page = await visit({ browser });
    await fill(page, STACK);
    await page.click("#run");
    await says(page, "#running:has(progress)", "Starting Python");
    await says(page, "#program-verdict", "Invalid (stack)");
    assert.match(await page.innerText("#program-report"), /5 \| node = queue\.pop\(\)[^]*This is confirmed[^]*5 \+ node = queue\.pop\(0\)/);

    await page.click("#to-player");
    await page.keyboard.press("ArrowRight");
    await says(page, "#program [aria-current]", 'graph = {"A": "BC"');
    assert.equal(JSON.parse(await download(page, "trace.json")).version, 3);

    await page.fill("#code", MENDED.code);
    assert.ok(await page.isHidden("#program-verdict"));
    await runs(page);
    await says(page, "#program-verdict", "Valid");
    await says(page, "#program", "queue.pop(0)");
  });

  test(`${browser}: a program reaches neither a server nor the page`, async (context) => {
    const asked = [];
    const server = createServer((request, response) => response.setHeader("Access-Control-Allow-Origin", "*").end(asked.push(request.url) && ""));
    await once(server.on("upgrade", (request, socket) => asked.push(request.url) && socket.destroy()).listen(0, "127.0.0.1"), "listening");
    context.after(() => server.close().closeAllConnections());
    const ours = `127.0.0.1:${server.address().port}`;
    // The network is on, and any other page reaches this server.
    await open(`http://${ours}/control`, { browser });
    const page = await visit({ browser, offline: false });
    // Firefox reports each refusal as an error of the page.
    page.removeAllListeners("pageerror");
    const tries = [
      `new WebSocket("ws://${ours}/socket")`,
      `new EventSource("http://${ours}/events")`,
      `Object.getPrototypeOf(self).fetch.call(self, "http://${ours}/fetch").catch(() => {})`,
      `import("http://${ours}/module").catch(() => {})`,
      `const request = new XMLHttpRequest(); request.open("GET", "http://${ours}/request", false); request.send()`,
      `document.title`,
      `indexedDB.open("shared")`,
    ];
    const code = `import pyodide_js, time
script = pyodide_js.FS.readFile.constructor
print(script("return 'in ' + origin")())
for each in ${JSON.stringify(tries)}:
    try:
        script(each)()
    except Exception:
        print("refused", each[:16])
time.sleep(1)`;
    assert.match(await runs(page, { code }), /in null[^]*refused const request[^]*refused document\.title/);
    assert.deepEqual(asked.filter((address) => address !== "/favicon.ico"), ["/control"]);
  });
}

test("the verdict is the command line's", async () => {
  const page = await visit();
  const cases = "Input: rooms = [[1,2],[3],[3],[]], goal = 3\nOutput: 2\n\nInput: rooms = [[1],[0],[]], goal = 2\nOutput: -1";
  for (const given of [
    ...withCause("late_mark"),
    withCause("unchecked_bounds")[0],
    { ...withCause("never_mark")[0], seconds: "3" },
    { code: CLASS, input: cases },
    { code: CLASS, call: "Solution().fewest([[1], []], 1)", expected: "1" },
    { code: MENDED.code.replace('dist["E"]', "dist[input()]"), input: "D\n", expected: "2" },
    { code: `${MENDED.code.replace('print(dist["E"])', "")}open("a.out", "w").write(str(dist["E"]))`, expected: "2" },
    { code: "def search(:\n" },
  ]) {
    await assertAgrees(page, given);
  }
});

test("modules and data can be added, and what the page lacks is not held against the program", async () => {
  const page = await visit();
  const main = { code: "import sys\nfrom rooms import dist\nprint(dist[open(sys.argv[1]).read().strip()])", arguments: "goal.txt", expected: "2" };
  const add = (name, text) => page.setInputFiles("#added-files", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  assert.match(await runs(page, main), /has no module “rooms”/);
  await add("rooms.py", STACK.code.replace(/^print.*/m, ""));
  assert.match(await runs(page), /opens “goal.txt”, which the page does not have/);
  assert.ok(await page.isHidden("#program-verdict"));
  await add("goal.txt", "E\r\n");
  assert.match(await runs(page), /Invalid \(stack\)[^]*rooms\.py/);
  assert.match(await runs(page, { code: "import threading\nthreading.Thread(target=print).start()" }), /no threads/);
  assert.match(await runs(page, { code: CLASS }), /needs a case[^]*“Input”/);
  assert.match(await runs(page, { code: "print(1)", seconds: "soon" }), /“Time limit” must be/);
});

test("Stop ends a program, and the limits on memory and output do", async () => {
  const page = await visit();
  await fill(page, { code: "while True: pass", seconds: "600" });
  await page.click("#run");
  await says(page, "#running", "Running it");
  const running = page.workers().find((worker) => worker.url().startsWith("data:"));
  await Promise.all([running.waitForEvent("close", { timeout: 60_000 }), page.click("#stop-run")]);
  await says(page, "#running", "You stopped it");
  assert.match(await runs(page, { code: "kept = []\nwhile True: kept.append(bytes(300_000_000))" }), /stopped at its limit of 1,000 MB/);
  assert.match(await runs(page, { code: "while True: print('x' * 1_000_000)" }), /stopped after printing/);
});

test("the form survives a reload, which runs nothing, and neither does a link", async () => {
  const page = await visit();
  const given = { code: `print("${HOSTILE[0]}")`, input: "1 2\n", expected: "3", call: "f()", arguments: "a", seconds: "5" };
  await fill(page, given);
  await page.reload();
  await page.waitForSelector("#screen[aria-busy=false]");
  for (const name of FIELDS) assert.equal(await page.inputValue(`#program-form [name=${name}]`), given[name]);
  assert.ok(!page.url().includes("print"));
  const linked = await visit({}, `${pythonPage}#view=my-program&code=print(1)&run=yes`);
  for (const each of [page, linked]) {
    assert.deepEqual(each.workers().filter((worker) => worker.url().startsWith("data:")), []);
    assert.ok(await each.isHidden("#program-result"));
  }
  assert.ok((await runs(page, { code: given.code })).includes(HOSTILE[0]));
  assert.equal(await page.locator("#my-program img").count(), 0);
});

test("a run leaves the page's own problem alone, until it is wanted in the other views", async () => {
  const page = await visit({ viewport: { width: 320, height: 568 } }, `${pythonPage}#example=clrs-figure&view=my-program&step=2`);
  await page.click("#show-sample");
  await runs(page);
  await says(page, "#program-verdict", "Invalid (stack)");
  assert.ok(await isInView(page, "#program-verdict"));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.click("#event-forward");
  await page.click("[data-view=watch]");
  await says(page, "#position", "Step 2");
  await page.click("[data-view=my-program]");
  await page.click("#to-views");
  await page.click("[data-view=table]");
  await says(page, "#table-body", "(2,3)");
  await page.click("[data-view=my-program]");
  await page.selectOption("#examples", "maze");
  await page.waitForSelector("[data-view=watch][aria-current=true]");
});

test("Tab and Enter indent, and Escape lets Tab leave", async () => {
  const page = await visit();
  await page.click("#code");
  await page.keyboard.type("if a:\nb\n");
  for (const key of ["Tab", "Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#code"), "if a:\n    b\n        ");
  assert.equal(await page.textContent("#code-lines"), "1\n2\n3");
  assert.equal(await page.evaluate(() => document.activeElement.name), "input");
});

test("the small page says where Python is, and its link leads there", async () => {
  const page = await visit({}, `${smallPage}#view=my-program`);
  assert.ok(await page.isHidden("#program-form"));
  await page.click("#python-page");
  await page.waitForSelector("#program-form");
});
