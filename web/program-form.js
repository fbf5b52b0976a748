// The form of "My program": the code, what it is given, and the keeping of both.

/**
 * @typedef {object} Given All that the student gives. `src/app/program/` reads it.
 * @property {string} code
 * @property {string} input
 * @property {string} expected
 * @property {string} call
 * @property {string} arguments
 * @property {string} seconds
 * @property {Record<string, string>} files The text of each module or file of data, by its name.
 */

const SAMPLE_PROGRAM = `from collections import deque

maze = ["....",
        ".##.",
        "...."]
queue = deque([(0, 0)])
dist = {(0, 0): 0}
while queue:
    row, col = queue.pop()
    for r, c in [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]:
        if not (0 <= r < 3 and 0 <= c < 4):
            continue
        if maze[r][c] == "#" or (r, c) in dist:
            continue
        dist[(r, c)] = dist[(row, col)] + 1
        queue.append((r, c))
print(dist[(2, 0)])
`;

class ProgramForm {
  form = /** @type {HTMLFormElement} */ (element("program-form"));
  code = /** @type {HTMLTextAreaElement} */ (element("code"));
  /** @type {Given["files"]} */
  files = {};
  /** After Escape, Tab moves the focus as it does everywhere else. */
  isTabReleased = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    const { files = {}, ...typed } = kept.get("program") ?? {};
    this.files = files;
    for (const [name, value] of Object.entries(typed)) fieldOf(this.form, name).value = value;
    const { call, arguments: words, seconds } = this.given;
    element("program-more").toggleAttribute("open", Boolean(call || words || seconds || Object.keys(files).length));
    this.draw();
    this.listen();
  }

  /** @returns {Given} */
  get given() {
    return /** @type {Given} */ ({ ...Object.fromEntries(new FormData(this.form)), files: this.files });
  }

  listen() {
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
    this.code.addEventListener("keydown", (event) => this.indent(event));
    this.code.addEventListener("scroll", () => (element("code-lines").style.translate = `0 ${-this.code.scrollTop}px`));
    element("show-sample").addEventListener("click", () => {
      this.code.value = SAMPLE_PROGRAM;
      fieldOf(this.form, "expected").value ||= "2";
      this.changed();
    });
    this.offerFiles("open-code", "code-file", (files) => this.takeCode(files[0]));
    this.offerFiles("add-files", "added-files", (files) => this.takeOthers(files));
    this.form.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!files.length) return;
      event.preventDefault();
      this.takeDropped(files, event.target).catch(notifyRefused);
    });
  }

  /**
   * @param {string} button
   * @param {string} field The hidden field that the button opens.
   * @param {(files: File[]) => Promise<void>} take
   */
  offerFiles(button, field, take) {
    const chooser = /** @type {HTMLInputElement} */ (element(field));
    element(button).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) take([...chooser.files]).catch(notifyRefused);
      chooser.value = "";
    });
  }

  /**
   * One file that is dropped on a box fills that box. Anything else is added to the other files.
   * @param {File[]} files
   * @param {EventTarget | null} target
   */
  async takeDropped(files, target) {
    const isCode = /\.(py|pyw|ipynb)$/i.test(files[0].name);
    if (files.length === 1 && isCode && (target === this.code || !this.code.value.trim())) return this.takeCode(files[0]);
    if (files.length > 1 || !(target instanceof HTMLTextAreaElement) || target === this.code) return this.takeOthers(files);
    this.replace(target, await textOf(files[0]));
  }

  /** @param {File} file */
  async takeCode(file) {
    this.replace(this.code, await textOf(file));
  }

  /** @param {File[]} files */
  async takeOthers(files) {
    const added = await Promise.all(files.map(async (file) => [file.name, await textOf(file)]));
    this.files = { ...this.files, ...Object.fromEntries(added) };
    element("program-more").setAttribute("open", "");
    this.changed();
  }

  /**
   * Fills a box, and offers its old text back.
   * @param {HTMLTextAreaElement} box
   * @param {string} text
   */
  replace(box, text) {
    const old = box.value;
    box.value = text;
    notify(old.trim() ? "The box has a new text." : "", ...(old.trim() ? [make("button", { onclick: () => this.replace(box, old) }, "Undo")] : []));
    this.changed();
  }

  /** Tab indents, and a new line keeps the indentation of the one above. @param {KeyboardEvent} event */
  indent(event) {
    const { value, selectionStart, selectionEnd } = this.code;
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const line = value.slice(0, selectionStart).split("\n").pop() ?? "";
    const level = /^\t/m.test(value) ? "\t" : "    ";
    let typed = "";
    if (event.key === "Tab" && isPlain && !this.isTabReleased && selectionStart === selectionEnd) typed = level;
    if (event.key === "Enter" && isPlain) typed = `\n${/^[ \t]*/.exec(line)?.[0]}${line.trimEnd().endsWith(":") ? level : ""}`;
    this.isTabReleased = event.key === "Escape";
    // Unlike setting the value, this is a step that Ctrl+Z undoes.
    if (typed && document.execCommand("insertText", false, typed)) event.preventDefault();
  }

  changed() {
    // At once, and not when the page is left: a program that fills the memory may end the tab.
    kept.set("program", this.given);
    this.draw();
    this.onChange();
  }

  draw() {
    showText("code-lines", this.code.value.split("\n").map((_, index) => index + 1).join("\n"));
    element("show-sample").hidden = Boolean(this.code.value.trim());
    const button = (/** @type {string} */ name) => {
      const remove = () => {
        this.files = Object.fromEntries(Object.entries(this.files).filter(([other]) => other !== name));
        element("add-files").focus();
        this.changed();
      };
      return make("button", { type: "button", ariaLabel: `Remove ${name}`, onclick: remove }, `${name} ✕`);
    };
    element("other-files").replaceChildren(...Object.keys(this.files).map(button));
  }
}
