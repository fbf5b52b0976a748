// The form in which a problem is pasted: its text, and the options that go with that text.
//
// Every option in force can be seen in it. When another text takes the place of the first, the options that came with
// the first go too: a leftover Wall = 1 would turn a list of edges into a grid. What the user has just typed stays.

const pasteForm = /** @type {HTMLFormElement} */ (element("paste"));
const textField = /** @type {HTMLTextAreaElement} */ (element("text"));

/** Nobody edits a longer text by hand, and a browser takes seconds to lay it out. Most such are traces. */
const LONGEST_TEXT_TO_EDIT = 400_000;

/** Words for the options that have no field here, and no menu under Rules. @type {Record<string, (value: string) => string>} */
const OPTION_WORDS = {
  // A goal has a field, unless it is empty.
  goal: () => "No goal",
  toggled: (spots) => `Walls drawn or erased: ${spots.split("_").length}`,
  base: (first) => `Numbered from ${first}`,
  coords: (axes) => (axes === "xy" ? "Column first" : "Row first"),
  skip: (lines) => `Lines left out at the top: ${lines}`,
  value: (name) => `Value that is read: ${name}`,
  restart: (word) => `Start again: ${word}`,
  "max-events": (most) => `Most events: ${most}`,
};

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function fieldOf(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** An option as the page words it: "Order: Sorted". @param {Setup[0]} pair */
function optionWords([name, value]) {
  const menu = element("rules").querySelector(`select[name="${CSS.escape(name)}"]`);
  const choice = menu instanceof HTMLSelectElement && [...menu.options].find((option) => option.value === value);
  if (choice) return `${menu.previousSibling?.textContent}: ${choice.text}`;
  return Object.hasOwn(OPTION_WORDS, name) ? OPTION_WORDS[name](value) : `${name}: ${value}`;
}

class Draft {
  /** The text and its options. @type {Setup} */
  setup = [];
  /** The names of what the user has changed here since a text was last opened. @type {string[]} */
  editedNames = [];
  /** The text that was last replaced whole, with its options, in case Ctrl+Z brings it back. @type {Setup} */
  replaced = [];
  fields = /** @type {HTMLInputElement[]} */ ([...pasteForm.querySelectorAll("[name]")]);

  constructor() {
    Object.assign(this, kept.get("draft"));
    keepOnLeaving("draft", () => ({ setup: this.setup, editedNames: this.editedNames }));
    for (const field of this.fields) field.addEventListener("input", () => this.change(field.name, field.value));
    textField.addEventListener("beforeinput", () => {
      if (textField.selectionEnd - textField.selectionStart === textField.value.length) this.dropInheritedOptions();
    });
    textField.addEventListener("input", () => {
      if (textField.value !== valuesOf(this.replaced, "text")[0]) return;
      this.setup = [...without(this.replaced, this.editedNames), ...only(this.setup, this.editedNames)];
      this.drawOptions();
    });
  }

  /** The options that were typed for whatever text comes next. */
  get typedOptions() {
    return without(only(this.setup, this.editedNames), ["text"]);
  }

  dropInheritedOptions() {
    if (textField.value) this.replaced = this.setup;
    this.setup = [...only(this.setup, ["text"]), ...this.typedOptions];
    this.drawOptions();
  }

  /**
   * @param {string} name
   * @param {string} value With none, the option goes.
   */
  change(name, value) {
    this.setup = [...without(this.setup, [name]), ...(value ? pairsOf(name, value) : [])];
    if (!this.editedNames.includes(name)) this.editedNames.push(name);
    this.drawOthers();
  }

  /** Takes a text that has been opened. @param {Setup} setup */
  settle(setup) {
    const isTooLong = valuesOf(setup, "text")[0].length > LONGEST_TEXT_TO_EDIT;
    // These three say how a search is shown, and not how its text is read.
    this.setup = isTooLong ? [] : without(setup, ["lang", "form", "steps"]);
    this.editedNames = [];
  }

  /** Takes a text that was refused, to be corrected. @param {Setup} setup */
  reopen(setup) {
    this.setup = setup;
    if (!this.editedNames.includes("text")) this.editedNames.push("text");
  }

  /** Shows what was left unfinished, or else the user's problem as it now stands. */
  draw() {
    if (!this.editedNames.length && valuesOf(session.setup, "text").length) this.settle(session.setup);
    textField.value = valuesOf(this.setup, "text")[0] ?? "";
    this.drawOptions();
  }

  drawOptions() {
    for (const field of this.fields) {
      if (field.name !== "text") field.value = valuesOf(this.setup, field.name).join("; ");
      if (field.value) field.closest("details")?.setAttribute("open", "");
    }
    this.drawOthers();
  }

  /** Each option that no field shows is a button, which removes it. */
  drawOthers() {
    const others = this.setup.filter(([name]) => !fieldOf(pasteForm, name)?.value);
    const button = (/** @type {Setup[0]} */ pair) => {
      const remove = () => {
        this.change(pair[0], "");
        (element("other-options").querySelector("button") ?? element("search-text")).focus();
      };
      return make("button", { type: "button", ariaLabel: `Remove ${optionWords(pair)}`, onclick: remove }, `${optionWords(pair)} ✕`);
    };
    element("other-options").replaceChildren(make("span", { className: "small" }, "Also in force"), ...others.map(button));
    element("other-options").hidden = !others.length;
  }
}

element("notations").append(...start.notations.map(([value, words]) => new Option(words, value)));
element("cell-names").append(...start.cells.map(([value, words]) => new Option(words, value)));
const draft = new Draft();
