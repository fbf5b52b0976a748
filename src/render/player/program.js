// The panels for somebody's own program: its source with the running line, its variables, and its output so far.

/**
 * @typedef {[frame: number, name: number, value: number, part: number]} Change The last three are places in `texts`.
 * @typedef {[source: number, happened: number, frame: number, called: number, changes: Change[], printed: string]} Statement
 * @typedef {object} Run
 * @property {string} title
 * @property {[name: string, text: string][]} files
 * @property {string} notice What the page leaves out.
 * @property {string} ending
 * @property {string | null} wholeOutput All that it printed, if the page goes to its end.
 * @property {string} earlierOutput
 * @property {Change[]} earlierValues
 * @typedef {{run: Run, statements: Statement[], moments: Moment[], texts: string[], parts: Data[]}} ProgramData
 * @typedef {Map<number, {value: number, former?: number, part: number, statement: number}>} Variables By the place of the name in `texts`.
 */

/** Of a deep stack of calls, only the innermost are shown. */
const CALLS_SHOWN = 4;
/** A table of more rows runs on, to leave room for the other variables. */
const ROWS_APART = 8;
/** Of a long output, only the end is shown. */
const OUTPUT_CHARACTERS = 20_000;
const fileMenu = /** @type {HTMLSelectElement} */ (element("source-file"));
const searchMenu = /** @type {HTMLSelectElement} */ (element("search"));

/**
 * The variables of each call, the calls in progress and the output, after some statements.
 * @param {ProgramData} program
 * @param {number} count
 */
function runStatements({ run, statements, texts }, count) {
  /** @type {Map<number, Variables>} */
  const frames = new Map();
  /** The name of each call in progress, by its frame, outermost first. @type {Map<number, string>} */
  const calls = new Map();
  /** @type {number[]} */
  const stack = [];
  let output = run.earlierOutput;
  /** @type {(change: Change, statement: number) => void} */
  const apply = ([frame, name, value, part], statement) => {
    const variables = frames.get(frame) ?? new Map();
    frames.set(frame, variables.set(name, { value, former: variables.get(name)?.value, part, statement }));
  };
  for (const change of run.earlierValues) apply(change, -1);
  for (let index = 0; index < count; index += 1) {
    const [, , frame, called, changes, printed] = statements[index];
    if (calls.has(frame)) {
      while (stack.at(-1) !== frame) calls.delete(stack.pop() ?? frame);
    } else {
      if (index > 0 && texts[statements[index - 1][1]].startsWith("returns")) calls.delete(stack.pop() ?? frame);
      calls.set(frame, texts[called]);
      stack.push(frame);
    }
    for (const change of changes) apply(change, index);
    output += printed;
  }
  return { frames, calls, output };
}

/**
 * A value, with a mark on the part that differs from its former one.
 * @param {string} value
 * @param {string} former
 */
function withDifference(value, former) {
  const [now, before] = [value, former].map((text) => text.match(/[-\p{L}\p{N}_.]+|[^]/gu) ?? []);
  const shorter = Math.min(now.length, before.length);
  let [head, tail] = [0, 0];
  while (head < shorter && now[head] === before[head]) head += 1;
  while (head + tail < shorter && now.at(-1 - tail) === before.at(-1 - tail)) tail += 1;
  const end = now.length - tail;
  return [now.slice(0, head).join(""), make("mark", {}, now.slice(head, end).join("")), now.slice(end).join("")];
}

/** A small table, such as `[[0, 1], [1, 2]]`, gets a line for each row. @param {string} value */
function inRows(value) {
  const rows = value.split("], [");
  return value.startsWith("[[") && rows.length <= ROWS_APART && rows[0].split(",").length > 2 ? `\n${rows.join("],\n [")}` : value;
}

class ProgramPanels {
  /** The file that is listed. */
  file = -1;
  /** @type {Moment | undefined} */
  moment = undefined;

  /** @param {ProgramData} program */
  constructor(program) {
    this.program = program;
    /** The position at which each search begins, with its number. */
    this.beginnings = program.moments.flatMap(([, , , , search], index) => (search ? [[index + 1, search]] : []));
    fileMenu.replaceChildren(...program.run.files.map(([name]) => new Option(name)));
    fileMenu.hidden = program.run.files.length < 2;
    fileMenu.onchange = () => this.list(fileMenu.selectedIndex);
    showText("file-name", fileMenu.hidden ? program.run.title : "");
    searchMenu.replaceChildren(...this.beginnings.map(([position, search]) => new Option(`Search ${search}`, String(position))));
    searchMenu.hidden = this.beginnings.length < 2;
    showText("left-out", program.run.notice);
    element("program").replaceChildren();
  }

  /** Lists a file, and marks the running line if it is there. @param {number} file */
  list(file) {
    if (file !== this.file) {
      const lines = this.program.run.files[file]?.[1].replace(/\n$/, "").split("\n") ?? [];
      const items = document.createDocumentFragment();
      for (const line of lines) {
        const item = items.appendChild(make("li", {}, line));
        item.style.setProperty("--indent", String(Math.max(line.replaceAll("\t", "    ").search(/\S/), 0)));
      }
      element("program").replaceChildren(items);
    }
    fileMenu.selectedIndex = this.file = file;
    drawProgram(this.moment?.[1] === file ? this.moment[2] : 0);
  }

  /** What the statement at a position did. @param {number} position */
  sentence(position) {
    const { statements, moments, texts } = this.program;
    const statement = statements[moments[position - 1]?.[0] ?? -1];
    if (!statement) return "The statement of this event was not recorded.";
    const [source, happened, , , changes] = statement;
    const effects = [texts[happened], ...changes.slice(0, 3).map(([, name, value, part]) => texts[part] || `${texts[name]} = ${texts[value]}`)];
    const shown = effects.filter(Boolean).map((effect) => (effect.length > 60 ? `${effect.slice(0, 60)}…` : effect));
    return shown.length ? `${texts[source]} → ${shown.join("; ")}` : texts[source];
  }

  /** @param {number} position One past the last moment is the end. */
  draw(position) {
    const { run, statements, moments } = this.program;
    const isEnd = position > moments.length;
    this.moment = moments[position - 1];
    const latest = moments.findLast(([statement], index) => index < position && statement !== null)?.[0] ?? -1;
    const current = this.moment?.[0] ?? undefined;
    const { frames, calls, output } = runStatements(this.program, latest + 1);
    this.list(this.moment?.[2] ? this.moment[1] : Math.max(this.file, 0));
    searchMenu.selectedIndex = Math.max(this.beginnings.findLastIndex(([begins]) => begins <= position), 0);

    const changed = statements[current ?? -1]?.[4].map(([frame]) => frame) ?? [];
    const shown = new Set([...[...calls.keys()].slice(-CALLS_SHOWN).reverse(), ...changed, 0]);
    const rows = [...shown].flatMap((frame) => this.rowsOf(frames.get(frame), calls.get(frame) || (frame ? "a caller" : "global"), current));
    element("variables").replaceChildren(...(rows.length ? rows : [make("li", { className: "remark" }, "none yet")]));
    const first = element("variables").querySelector(".is-changed");
    if (first instanceof HTMLElement) scrollWithin(element("variables"), first);

    const text = isEnd ? (run.wholeOutput ?? output) : output;
    const fresh = statements[current ?? -1]?.[5] ?? "";
    const older = text.slice(0, text.length - fresh.length);
    const cut = older.length > OUTPUT_CHARACTERS ? `…${older.slice(-OUTPUT_CHARACTERS)}` : older;
    element("output").replaceChildren(...(text ? [cut, make("mark", {}, fresh)] : [make("span", { className: "remark" }, "nothing yet")]));
    element("output").scrollTop = element("output").scrollHeight;
  }

  /**
   * @param {Variables | undefined} variables
   * @param {string} title
   * @param {number | undefined} current The statement whose changes are marked.
   */
  rowsOf(variables, title, current) {
    if (!variables) return [];
    const { texts } = this.program;
    // Single values come first: they change most often, and a small screen shows only the top.
    const isCompound = (/** @type {{value: number}} */ { value }) => Number(/[[{]/.test(texts[value]));
    const rows = [...variables].sort(([, a], [, b]) => isCompound(a) - isCompound(b)).map(([name, { value, former, part, statement }]) => {
      const isChanged = statement === current;
      const shown = isChanged ? withDifference(inRows(texts[value]), inRows(texts[former ?? -1] ?? "")) : [inRows(texts[value])];
      // The change may lie in a part of the value that is too long to show.
      const hidden = isChanged && value === former && texts[part] ? [" ", make("mark", {}, texts[part])] : [];
      return make("li", { className: isChanged ? "is-changed" : "" }, make("b", {}, texts[name]), " = ", ...shown, ...hidden);
    });
    return [make("li", { className: "call" }, title), ...rows];
  }
}
