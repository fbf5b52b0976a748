// Opens an exported player, of a problem or of a program.

import { readFileSync } from "node:fs";
import { fileAddress, open, run } from "./support.js";

/** The exported player of a problem, and the trace that it should show. */
export async function play(options, { input = "", fragment = "", ...browserOptions } = {}) {
  run(`export ${options} -o player.html`, input);
  return [await open(fileAddress("player.html") + fragment, browserOptions), JSON.parse(run(`export ${options}`, input))];
}

/** What `run` saved of a Python program. */
export const saved = JSON.parse(readFileSync(new URL("../version-3/maze.json", import.meta.url), "utf8"));
export const withProgram = (trace, members) => ({ ...trace, result: undefined, program: { ...trace.program, ...members } });
export const withNoSearch = { ...withProgram(saved, { searches: [] }), events: [] };

export async function playProgram(trace, { options = "", fragment = "", ...browserOptions } = {}) {
  run(`export -o program.html ${options}`.trim(), JSON.stringify(trace));
  return open(fileAddress("program.html") + fragment, browserOptions);
}
