// The view in which the library judges a program's log. `sheet.js` shows its problem and its verdict in the same way.

/**
 * @typedef {{about: string[], picture: string | null, drawing: string | null, sample: string, isExact: boolean}} Shown The problem, with no search on it.
 * @typedef {{isValid: boolean, title: string, text: string}} Judgement
 */

/**
 * @param {HTMLElement} box
 * @param {Shown} problem
 * @param {Node[]} [key]
 */
function showProblem(box, { about, picture: svg, drawing }, key = []) {
  // The library has escaped every name in the picture.
  box.replaceChildren(make("div", { className: "problem-picture", hidden: !svg, innerHTML: svg ?? "" }), ...key, make("p", { className: "small" }, about.join(" ")), make("pre", { hidden: !drawing }, drawing ?? ""));
}

/**
 * @param {HTMLElement} box
 * @param {Judgement} report
 */
function showReport(box, { isValid, title, text }) {
  box.className = "";
  box.hidden = false;
  // The library has escaped every word in the text.
  box.replaceChildren(make("p", { className: isValid ? "verdict is-valid" : "verdict" }, title), make("div", { className: "stack", innerHTML: text }));
}

/**
 * @param {HTMLElement} box
 * @param {unknown} error
 */
function showFailure(box, error) {
  box.className = "refusal";
  showRefusal(box, error);
}

const logField = /** @type {HTMLTextAreaElement} */ (element("log"));
const [patternField, exactBox, countsNodesBox] = ["pattern", "exact", "counts-nodes"].map((id) => /** @type {HTMLInputElement} */ (element(id)));

/** The log and how to judge it, as the user gave them. They are kept together, since a verdict hangs on them all. */
const logGiven = { log: "", pattern: "", exact: false, countsNodes: false };
Object.assign(logGiven, kept.get("check"));

/** @type {Shown | undefined} */
let problemChecked;
/** The request whose report is to be shown. @type {AbortController | undefined} */
let checking;

/** @type {(typeof VIEWS)[string]} */
async function prepareCheck(setup, _, signal) {
  withdrawVerdict();
  /** @type {Shown} */
  const problem = await ask(setup, "problem", signal);
  return () => {
    problemChecked = problem;
    logField.placeholder = problem.sample;
    Object.assign(exactBox, { checked: problem.isExact || logGiven.exact, disabled: problem.isExact });
    withdrawVerdict();
    if (logGiven.log) void checkLog();
  };
}

/** Takes the verdict away, with its marks in the picture, and any that is on its way. */
function withdrawVerdict() {
  checking?.abort();
  checking = undefined;
  Object.assign(element("report"), { className: "", textContent: "" });
  if (problemChecked) showProblem(element("check-problem"), problemChecked);
}

/** @param {Partial<typeof logGiven>} change */
function changeLog(change) {
  kept.set("check", Object.assign(logGiven, change));
  if (checking) withdrawVerdict();
}

/** Checks a log that was dropped or pasted on the page. @param {string} log */
function checkText(log) {
  const before = logGiven.log;
  logField.value = log;
  changeLog({ log });
  if (before && before !== log) notify("The log is replaced.", make("button", { onclick: () => checkText(before) }, "Undo"));
  return checkLog();
}

async function checkLog() {
  withdrawVerdict();
  const { signal } = (checking = new AbortController());
  element("report").textContent = "Checking…";
  try {
    /** @type {Judgement & {picture: string | null, key: [className: string, words: string][]}} */
    const report = await ask(session.setup, { check: logGiven }, signal);
    signal.throwIfAborted();
    const swatch = (/** @type {string[]} */ [className, words]) => make("li", {}, className ? make("i", { className: `swatch ${className}` }) : "", words);
    const key = make("ul", { className: "key" }, ...report.key.map(swatch));
    if (problemChecked) showProblem(element("check-problem"), { ...problemChecked, picture: report.picture ?? problemChecked.picture }, [key]);
    showReport(element("report"), report);
  } catch (error) {
    if (!signal.aborted) showFailure(element("report"), error);
  }
}

logField.value = logGiven.log;
patternField.value = logGiven.pattern;
countsNodesBox.checked = logGiven.countsNodes;
logField.addEventListener("input", () => changeLog({ log: logField.value }));
patternField.addEventListener("input", () => changeLog({ pattern: patternField.value }));
exactBox.addEventListener("input", () => changeLog({ exact: exactBox.checked }));
countsNodesBox.addEventListener("input", () => changeLog({ countsNodes: countsNodesBox.checked }));
onSubmit("check-form", async () => {
  await checkLog();
  element("report").firstElementChild?.scrollIntoView({ block: "nearest" });
});
