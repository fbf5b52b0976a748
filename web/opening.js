// The ways to a new problem: an example, a text, an empty maze, or a puzzle.

const problemDialog = /** @type {HTMLDialogElement} */ (element("problem"));
const puzzleForm = /** @type {HTMLFormElement} */ (element("puzzle"));
const puzzleMenu = /** @type {HTMLSelectElement} */ (element("puzzles"));
const exampleMenu = /** @type {HTMLSelectElement} */ (element("examples"));

/** Each kind keeps what was last typed for it. */
const PUZZLES = [
  { name: "jugs", title: "Water jugs", sizeLabel: "Sizes", size: "4,3", start: "0,0", goal: "*,2", wall: "", help: "A state is the amount in each jug, and * stands for any amount." },
  { name: "lock", title: "Combination lock", sizeLabel: "Wheels", size: "2", start: "00", goal: "12", wall: "", help: "A move turns one wheel up or down." },
  { name: "slide", title: "Sliding tiles", sizeLabel: "", size: "", start: "123/406/758", goal: "123/456/780", wall: "", help: "Write the rows with / between them, and 0 for the blank." },
];

const PUZZLE_FIELDS = /** @type {const} */ (["size", "start", "goal", "wall"]);

/** @param {string} chosen */
function showForm(chosen) {
  for (const button of problemDialog.querySelectorAll("button")) {
    if (!button.dataset.form) continue;
    button.ariaPressed = String(button.dataset.form === chosen);
    element(button.dataset.form).hidden = button.dataset.form !== chosen;
  }
  if (chosen === "paste") draft.draw();
  showRefusal(element("refusal"));
  if (!problemDialog.open) problemDialog.showModal();
}

/**
 * Shows a new problem, or says why it is refused.
 * @param {Setup} setup
 * @param {{place?: string, tool?: string}} [opening]
 */
async function openProblem(setup, { place = "", tool = "look" } = {}) {
  const isText = valuesOf(setup, "text").length > 0;
  try {
    await session.edit(() => ({ edit: { open: setup }, place }));
    session.tool = tool;
    editor?.draw();
    problemDialog.close();
    return true;
  } catch (error) {
    showExample(session.setup);
    if (isText) {
      draft.reopen(setup);
      showForm("paste");
    }
    if (problemDialog.open) showRefusal(element("refusal"), error, (remedied) => takeRemedy(setup, remedied));
    else notifyRefused(error);
    return false;
  }
}

/** Opens a text of the user's. @param {Setup} setup */
async function openText(setup) {
  if (await openProblem(setup)) draft.settle(setup);
}

/**
 * Opens what a remedy gives, together with whatever the user has typed since it was offered.
 * @param {Setup} refused
 * @param {Setup} remedied
 */
function takeRemedy(refused, remedied) {
  const [now, open] = pasteForm.hidden ? [typedPuzzle(), openProblem] : [draft.setup, openText];
  const changedSince = differences(refused, now);
  void open([...without(remedied, changedSince), ...only(now, changedSince)]);
}

/** An example that has been changed is an entry of its own, so that choosing the example again opens it afresh. */
const editedExample = new Option("", "");

/** @param {Setup} setup */
function showExample(setup) {
  editedExample.remove();
  const [name = ""] = valuesOf(setup, "example");
  exampleMenu.value = name;
  if (!name || !without(setup, ["example", "lang", "form", "steps"]).length) return;
  exampleMenu.selectedOptions[0]?.after(editedExample);
  Object.assign(editedExample, { text: `${name} (changed)`, selected: true });
}

function showPuzzle() {
  const puzzle = PUZZLES[puzzleMenu.selectedIndex];
  for (const name of PUZZLE_FIELDS) fieldOf(puzzleForm, name).value = puzzle[name];
  element("puzzle-help").textContent = `${puzzle.help} The search stops when it dequeues the goal.`;
  element("puzzle-size").hidden = !puzzle.sizeLabel;
  element("puzzle-size").children[0].textContent = puzzle.sizeLabel;
}

/** @returns {Setup} */
function typedPuzzle() {
  const puzzle = PUZZLES[puzzleMenu.selectedIndex];
  const states = PUZZLE_FIELDS.flatMap((name) => (name !== "size" && puzzle[name] ? pairsOf(name, puzzle[name]) : []));
  return [["puzzle", puzzle.size ? `${puzzle.name}=${puzzle.size}` : puzzle.name], ...states, ["stop", "dequeue"]];
}

async function openEmptyMaze() {
  const [rows, cols] = ["draw-rows", "draw-cols"].map((id) => /** @type {HTMLInputElement} */ (element(id)).valueAsNumber);
  const text = `S${`${".".repeat(cols)}\n`.repeat(rows).slice(1, -2)}G`;
  if (await openProblem([["text", text]], { place: "end", tool: "wall" })) session.show("watch");
}

exampleMenu.append(...start.examples.map(([label, entries]) => make("optgroup", { label }, ...entries.map(([name, title]) => new Option(title, name)))));
exampleMenu.addEventListener("change", () => exampleMenu.value && openProblem([["example", exampleMenu.value]]));

puzzleMenu.append(...PUZZLES.map(({ name, title }) => new Option(title, name)));
puzzleMenu.addEventListener("change", showPuzzle);
for (const name of PUZZLE_FIELDS) {
  const field = fieldOf(puzzleForm, name);
  field.addEventListener("input", () => (PUZZLES[puzzleMenu.selectedIndex][name] = field.value));
}
showPuzzle();

element("open-problem").addEventListener("click", () => {
  showForm("paste");
  textField.select();
});
for (const button of problemDialog.querySelectorAll("button")) button.addEventListener("click", () => button.dataset.form && showForm(button.dataset.form));
onSubmit("paste", () => openText(draft.setup));
onSubmit("draw", openEmptyMaze);
onSubmit("puzzle", () => openProblem(typedPuzzle()));
