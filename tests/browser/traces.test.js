// The page opens a trace that `run` saved, in each language and format, however it arrives.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dropFile, folder, openFile, pressPaste, printedTable, reload, run, says, settled, view, visit } from "./support.js";

const PROGRAMS = ["maze.py", "maze.c", "roads.cpp", "Presses.java", "islands.js"];

function traceOf(program, format) {
  copyFileSync(new URL(`../watched/${program}`, import.meta.url), join(folder, program));
  const name = `${program}.${format}`;
  const input = program === "maze.c" ? " --stdin maze.txt" : "";
  writeFileSync(join(folder, "maze.txt"), "3 4\n.#..\n.#..\n....\n");
  const report = run(`run ${program} --trace ${name}${input}`);
  assert.match(report, /: valid/);
  return [name, readFileSync(join(folder, name), "utf8")];
}

const ARRIVALS = [
  async (page, name, trace) => {
    await page.click("#open-problem");
    await openFile(page, name, trace);
  },
  (page, name, trace) => dropFile(page, name, trace),
  (page, _, trace) => pressPaste(page, trace),
];

async function assertShowsProgram(page, program) {
  const source = readFileSync(join(folder, program), "utf8");
  await says(page, "#program", source.split("\n").find((line) => /while|for \(let head/.test(line)).trim());
  await settled(page);
  assert.equal(await page.locator("#program li").count(), source.trimEnd().split("\n").length);
}

for (const program of PROGRAMS) {
  for (const format of ["json", "jsonl"]) {
    test(`the ${format} trace of ${program} can be opened, dropped and pasted`, async () => {
      const [name, trace] = traceOf(program, format);
      const page = await visit();
      for (const arrive of ARRIVALS) {
        await page.selectOption("#examples", "graph");
        await says(page, "#about", "7 vertices");
        await arrive(page, name, trace);
        await assertShowsProgram(page, program);
      }
      await page.keyboard.press("End");
      await says(page, "#position", "The end");
      await view(page, "table");
      assert.equal(await page.locator("#table-body tr").count(), printedTable(name).length);
    });
  }
}

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: a trace that Windows saved, and that is too long for an address, opens and survives a reload`, async () => {
    const [name, trace] = traceOf("maze.py", "jsonl");
    const page = await visit("#example=maze", { browser });
    await dropFile(page, name, Buffer.from(`\ufeff${trace.replace(":", ":".padEnd(400_000)).replaceAll("\n", "\r\n")}`, "utf16le"));
    await assertShowsProgram(page, "maze.py");
    await reload(page);
    await assertShowsProgram(page, "maze.py");
  });
}

test("a trace or an example that is opened from My program is shown", async () => {
  const [name, trace] = traceOf("islands.js", "json");
  const page = await visit("#example=maze&view=my-program");
  await dropFile(page, name, trace);
  await assertShowsProgram(page, "islands.js");
  await view(page, "my-program");
  await page.selectOption("#examples", "graph");
  await says(page, "#about", "7 vertices");
});
