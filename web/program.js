// "My program": runs the student's Python when Run is pressed, and shows the report. `src/app/program/` says which
// process to run next, and `web/python/` runs it.

/**
 * @typedef {object} ProgramReport
 * @property {string} headline
 * @property {string} html
 * @property {{verdict: string}} findings
 * @property {string} trace Empty if the program could not be watched.
 */

/** As on the command line. */
const USUAL_SECONDS = 10;
/** What the page says during each stage of the work. @type {Record<string, string>} */
const STAGES = {
  starting: "Starting Python. This takes a few seconds, the first time…",
  reading: "Reading your program…",
  building: "Reading your program…",
  running: "Running it…",
  recording: "Running it again, to watch its search…",
  diagnosing: "Trying a fix in a copy…",
};

/** Only `bfs-trace-python.html` sets this. @type {Python | undefined} */
const python = Reflect.get(window, "pagePython");

/**
 * @param {Python} python
 * @param {Given} given
 * @param {AbortSignal} signal
 * @returns {Promise<ProgramReport>}
 */
async function runProgram(python, given, signal) {
  // A time that is no number becomes 0, which the library refuses in its own words.
  const seconds = given.seconds.trim() ? Number(given.seconds.replace(",", ".").replace(/s\s*$/, "")) || 0 : USUAL_SECONDS;
  /** @type {Ended[]} */
  const ended = [];
  /** @type {Record<string, Uint8Array>} */
  const products = {};
  const run = { ...given, seconds, seed: crypto.getRandomValues(new Uint32Array(1))[0], ended };
  for (;;) {
    const next = await ask([], { run }, signal);
    if (!next.process) return next;
    if (!python.hasStarted) showStage("starting");
    await python.start(next.process);
    signal.throwIfAborted();
    showStage(next.stage);
    ended.push(await python.run(next.process, products, signal));
  }
}

/** @param {string} [stage] With none, nothing is running. */
function showStage(stage) {
  const hadFocus = document.activeElement === element("stop-run");
  element("running").replaceChildren(...(stage ? [make("progress", { ariaHidden: "true" }), STAGES[stage]] : []));
  element("stop-run").hidden = !stage;
  element("program-form").ariaBusy = String(Boolean(stage));
  if (hadFocus && !stage) element("run").focus();
}

class MyProgram {
  form = new ProgramForm(() => this.drawVerdict());
  /** @type {AbortController | undefined} */
  work = undefined;
  /** The latest report, and what the form held when it was asked for. @type {{given: string, report: ProgramReport} | undefined} */
  latest = undefined;
  /** Where the player stands in the latest run. */
  place = "";

  /** @param {() => void} onRun Called when there is a new trace, or no longer one. */
  constructor(onRun) {
    this.onRun = onRun;
    element("no-python").hidden = Boolean(python);
    element("program-form").hidden = !python;
    if (transport === overHttp) {
      element("python-page").removeAttribute("href");
      element("python-page-place").replaceChildren("Make that file with ", make("code", {}, "web/build"), ". This server never runs a program.");
    }
    element("open-trace").addEventListener("click", () => element("file").click());
    element("program-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.run();
    });
    element("stop-run").addEventListener("click", () => this.stop());
    element("to-player").addEventListener("click", () => {
      element("watch").scrollIntoView();
      element("play").focus({ preventScroll: true });
    });
    element("to-views").addEventListener("click", () => this.setup && openProblem(this.setup, { place: this.place }));
  }

  /** The latest run as a problem, for the player and for downloads. @returns {Setup | undefined} */
  get setup() {
    return this.latest?.report.trace ? [["text", this.latest.report.trace]] : undefined;
  }

  stop() {
    this.work?.abort();
    showStage();
    showText("running", "You stopped it.");
  }

  async run() {
    if (!python) return;
    this.work?.abort();
    const [{ signal }, { given }] = [(this.work = new AbortController()), this.form];
    showStage("reading");
    let trouble;
    try {
      const report = await runProgram(python, given, signal);
      signal.throwIfAborted();
      this.latest = { given: JSON.stringify(given), report };
    } catch (error) {
      if (signal.aborted) return;
      [trouble, this.latest] = [error, undefined];
    }
    this.place = "";
    showStage();
    element("program-result").hidden = false;
    showRefusal(element("program-refusal"), trouble);
    // The library has escaped the student's text in it.
    element("program-report").innerHTML = this.latest?.report.html ?? "";
    element("program-actions").hidden = !this.setup;
    this.drawVerdict();
    element("program-result").scrollIntoView({ block: "nearest" });
    this.onRun();
  }

  /** A verdict stands only beside the code that it is about. The report stays, since it is needed for the mending. */
  drawVerdict() {
    const { headline = "", findings } = this.latest?.report ?? {};
    const isOutdated = Boolean(this.latest) && this.latest?.given !== JSON.stringify(this.form.given);
    showText("program-verdict", headline.charAt(0).toUpperCase() + headline.slice(1));
    element("program-verdict").classList.toggle("is-valid", ["valid", "other"].includes(findings?.verdict ?? ""));
    element("program-verdict").hidden = isOutdated || !this.latest;
    element("program-outdated").hidden = !isOutdated;
    element("program-result").classList.toggle("is-outdated", isOutdated);
  }
}
