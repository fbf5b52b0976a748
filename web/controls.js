// The menus and fields of the rules, the table and the program. The library says what they offer and hold.

/**
 * @typedef {object} Control
 * @property {string} name Its name in the setup.
 * @property {string} label
 * @property {string} value
 * @property {[value: string, words: string][]} choices With none, it is a field to type in.
 * @typedef {object} Description
 * @property {{rows: number, cols: number, base: number, cell: number, hasThinWalls: boolean} | null} grid
 * @property {Control[]} rules
 * @property {Control[]} table
 * @property {Control[]} sheet
 * @property {Control[]} program
 * @property {boolean} isFixed Whether it is a program's trace, which cannot be edited.
 */

/** These say how a search is shown, and leave it as it is. */
const DISPLAY_NAMES = ["lang", "form", "cells"];

/**
 * @param {HTMLElement} form
 * @param {Control[]} controls
 */
function drawControls(form, controls) {
  // The fields stay where their list is the same, so that the focus and half-typed text do too.
  const names = controls.map(({ name }) => name).join();
  if (form.dataset.names !== names) form.replaceChildren(...controls.map(makeControl));
  form.dataset.names = names;
  form.onsubmit = (event) => event.preventDefault();
  controls.forEach(({ value, choices }, index) => {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (form.children[index].lastElementChild);
    if (field.dataset.choices !== String(choices)) field.replaceChildren(...choices.map(([choice, words]) => new Option(words, choice)));
    const isBeingTyped = !choices.length && field === document.activeElement && field.dataset.value === value;
    if (!isBeingTyped) Object.assign(field, { value, ariaInvalid: null });
    Object.assign(field.dataset, { value, choices: String(choices) });
  });
}

/** @param {Control} control */
function makeControl({ name, label, choices }) {
  const field = choices.length ? make("select", { name }) : make("input", { name, placeholder: "none", spellcheck: false });
  field.addEventListener("change", async () => {
    const edit = { set: pairsOf(name, field.value) };
    field.ariaInvalid = null;
    try {
      await session.edit(() => ({ edit, place: placeAfterSetting(name) }));
    } catch (error) {
      // A menu shows what is in force. What was typed stays, in red, to be corrected.
      if (choices.length) field.value = field.dataset.value ?? "";
      else field.ariaInvalid = "true";
      notifyRefused(error);
    }
  });
  return make("label", {}, label, field);
}

/** A new rule shows its result at once, but a mistake is chosen to be watched from the beginning. @param {string} name */
function placeAfterSetting(name) {
  if (DISPLAY_NAMES.includes(name)) return session.place;
  return session.placeAfterEdit(name === "mistake" ? "" : "end");
}

/**
 * @param {string} id
 * @param {() => void} act
 */
function onSubmit(id, act) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
