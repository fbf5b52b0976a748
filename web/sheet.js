// Practise: a worksheet that the user fills in, and the library marks.

/** @typedef {Grid & {search: string, finePrint: string[], task: string[], pathQuestion: string | null}} Blank A worksheet. An empty cell is to be filled in. */

/** A column is as wide as its examples, up to so many characters. A longer answer goes on in the next line. */
const WIDEST_COLUMN = 24;

/** @type {(typeof VIEWS)[string]} */
async function preparePractise(setup, description, signal) {
  /** @type {[Shown, Blank]} */
  const [problem, blank] = [await ask(setup, "problem", signal), await ask(setup, "sheet", signal)];
  return () => {
    drawControls(element("practise-controls"), description.sheet);
    showProblem(element("practise-problem"), problem);
    const [task, ...columns] = blank.task;
    element("practise-task").replaceChildren(make("p", {}, [task, ...blank.finePrint].join(" ")), make("ul", {}, ...columns.map((line) => make("li", {}, line))));
    new Sheet(setup, blank).draw();
  };
}

class Sheet {
  /** @type {Map<string, HTMLTextAreaElement>} By `row,column`, and `path`. */
  fields = new Map();
  /** The request whose marks are to be shown. @type {AbortController | undefined} */
  static marking = undefined;

  /**
   * @param {Setup} setup
   * @param {Blank} blank
   */
  constructor(setup, blank) {
    this.setup = setup;
    this.blank = blank;
    // Work belongs to the search and the form of table, however the user came to them.
    this.key = `sheet ${fingerprint(JSON.stringify(blank))}`;
    /** @type {Record<string, string>} */
    this.written = kept.get(this.key) ?? {};
  }

  /**
   * A field that grows with its text: its frame holds an unseen copy of the text, which sets the height.
   * @param {string} id
   * @param {string} label
   * @param {number} width In characters.
   */
  field(id, label, width) {
    const field = make("textarea", { value: this.written[id] ?? "", rows: 1, cols: 1, ariaLabel: label, spellcheck: false, autocapitalize: "off", enterKeyHint: "next" });
    const frame = make("div", { className: "grows" }, field);
    frame.style.minWidth = `${width}ch`;
    frame.dataset.text = field.value;
    field.addEventListener("input", () => {
      frame.dataset.text = this.written[id] = field.value;
      kept.set(this.key, this.written);
      this.withdrawMarks();
      field.classList.remove("was-wrong");
    });
    // A browser scrolls only as far as the caret.
    field.addEventListener("focus", () => field.scrollIntoView({ block: "nearest", inline: "nearest" }));
    this.fields.set(id, field);
    return frame;
  }

  draw() {
    const { header, rows, pathQuestion } = this.blank;
    const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column].split("\n")[0].length)));
    const cell = (/** @type {string} */ text, /** @type {number} */ row, /** @type {number} */ column) =>
      text || this.field(`${row},${column}`, `${header[column]}, row ${row + 1}`, Math.min(widths[column], WIDEST_COLUMN) + 3);
    element("sheet-table").replaceChildren(makeTable(this.blank, cell));
    element("sheet-path").replaceChildren(...(pathQuestion ? [pathQuestion, this.field("path", pathQuestion, WIDEST_COLUMN)] : []));
    this.withdrawMarks();
    element("marks").replaceChildren();
    element("sheet").onsubmit = (event) => {
      event.preventDefault();
      void this.mark();
    };
    // Enter goes on to the next field. With Shift, it begins a new line.
    element("sheet").onkeydown = (event) => {
      const fields = [...element("sheet").querySelectorAll("textarea")];
      const index = fields.findIndex((field) => field === event.target);
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || index < 0) return;
      event.preventDefault();
      (fields[index + 1] ?? element("mark")).focus();
    };
    element("sheet-clear").onclick = () => this.clear();
  }

  clear() {
    const { written } = this;
    if (!Object.keys(written).length) return;
    this.rewrite({});
    const undo = () => {
      this.rewrite({ ...written, ...kept.get(this.key) });
      notify("");
    };
    notify("The table is cleared.", make("button", { onclick: undo }, "Undo"));
  }

  /** @param {Record<string, string>} written */
  rewrite(written) {
    this.written = written;
    kept.set(this.key, written);
    this.draw();
  }

  /** A score is of the table as it was. The cells that lost marks stay outlined, so that they can still be found. */
  withdrawMarks() {
    if (!Sheet.marking) return;
    Sheet.marking.abort();
    Sheet.marking = undefined;
    const wrong = [...this.fields.values()].filter((field) => field.ariaInvalid === "true");
    for (const field of wrong) field.classList.add("was-wrong");
    for (const field of this.fields.values()) field.ariaInvalid = null;
    const outlined = wrong.length > 1 ? " A dashed outline shows where it lost marks before." : "";
    Object.assign(element("marks"), { className: "small", textContent: `The table has changed, so mark it again.${outlined}` });
  }

  async mark() {
    Sheet.marking?.abort();
    const { signal } = (Sheet.marking = new AbortController());
    const rows = this.blank.rows.map((cells, row) => cells.map((text, column) => text || (this.written[`${row},${column}`] ?? "")));
    try {
      /** @type {Judgement & {wrong?: string[]}} */
      const report = await ask(this.setup, { mark: { rows, path: this.written.path ?? "" } }, signal);
      signal.throwIfAborted();
      for (const [id, field] of this.fields) Object.assign(field, { className: "", ariaInvalid: String(report.wrong?.includes(id) ?? false) });
      showReport(element("marks"), report);
      element("marks").scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!signal.aborted) showFailure(element("marks"), error);
    }
  }
}
