// The controls of `serve`. They change the problem; the server runs every search.

/**
 * @typedef {object} Setup What the server is asked to search.
 * @property {string[] | null} rows A grid's rows of `#` and `.`.
 * @property {(number[] | string)[]} starts
 * @property {(number[] | string)[]} goals
 * @property {string} moves
 * @property {string} stop
 * @property {string} mistake
 * @typedef {{setup: Setup, cell: number, vertices: string[], choices: Record<string, string[]>}} EditorData
 */

/** @type {EditorData} */
const editor = JSON.parse(element("editor-data").textContent ?? "");
const { setup } = editor;
/** The latest setup that the server took, to go back to. */
let accepted = JSON.stringify(setup);
let isSearching = false;
/** @type {string | undefined} What a drag writes in the cells that it crosses. */
let paint;
/** @type {DOMPoint | undefined} */
let lastPoint;

/** @type {("moves" | "stop" | "mistake")[]} */
const settings = ["moves", "stop", "mistake"];

function showSettings() {
  for (const name of settings) /** @type {HTMLSelectElement} */ (element(name)).value = setup[name];
}

/** @param {string} message */
function report(message) {
  Object.assign(element("trouble"), { textContent: message, hidden: !message });
}

/**
 * @param {string} route
 * @param {string} body
 */
async function post(route, body) {
  const response = await fetch(route, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** One search at a time: changes made meanwhile go in the next. */
async function search() {
  if (isSearching) return;
  isSearching = true;
  try {
    for (let body = JSON.stringify(setup); body !== accepted; body = JSON.stringify(setup)) {
      player.load(await (await post("/search", body)).json());
      accepted = body;
      showPath();
      report("");
    }
  } catch (error) {
    Object.assign(setup, JSON.parse(accepted));
    showSettings();
    report(error instanceof Error ? error.message : String(error));
  }
  isSearching = false;
}

function showPath() {
  if (player.quiz) player.toggleQuiz();
  player.go(player.end);
}

/**
 * @param {DOMPoint} point
 * @returns {number[] | undefined}
 */
function cellAt({ x, y }) {
  const [row, col] = [y, x].map((length) => Math.floor(length / editor.cell) - 1);
  return setup.rows?.[row]?.[col] ? [row, col] : undefined;
}

/**
 * @param {number[]} cell
 * @param {string} symbol
 */
function write([row, col], symbol) {
  const isMarked = [...setup.starts, ...setup.goals].some((node) => node[0] === row && node[1] === col);
  if (setup.rows && !isMarked) setup.rows[row] = setup.rows[row].slice(0, col) + symbol + setup.rows[row].slice(col + 1);
}

/** A fast drag reports few points, so the cells between them are filled in. @param {DOMPoint} point */
function paintTo(point) {
  const from = lastPoint ?? point;
  const parts = Math.ceil(Math.hypot(point.x - from.x, point.y - from.y) / (editor.cell / 3)) || 1;
  for (let part = 1; part <= parts; part += 1) {
    const cell = cellAt(new DOMPoint(from.x + ((point.x - from.x) * part) / parts, from.y + ((point.y - from.y) * part) / parts));
    if (cell && paint) write(cell, paint);
  }
  lastPoint = point;
  void search();
}

element("picture").addEventListener("pointerdown", (event) => {
  const tool = new FormData(/** @type {HTMLFormElement} */ (element("editor"))).get("tool");
  const cell = cellAt(pointAt(event));
  const node = setup.rows ? cell : editor.vertices[nodeAt(player.data, event)];
  if (player.quiz || event.button !== 0 || node === undefined) return;
  if (tool === "wall" && cell) {
    paint = setup.rows?.[cell[0]][cell[1]] === "#" ? "." : "#";
    lastPoint = undefined;
    element("picture").setPointerCapture(event.pointerId);
    return paintTo(pointAt(event));
  }
  if (cell) write(cell, ".");
  setup[tool === "start" ? "starts" : "goals"] = [node];
  void search();
});
element("picture").addEventListener("pointermove", (event) => paint && paintTo(pointAt(event)));
element("picture").addEventListener("lostpointercapture", () => (paint = undefined));

for (const name of settings) {
  const select = /** @type {HTMLSelectElement} */ (element(name));
  select.append(...editor.choices[name].map((choice) => new Option(choice)));
  select.addEventListener("change", () => {
    setup[name] = select.value;
    void search();
  });
}
for (const [kind, file] of [["maze", setup.rows ? "maze.txt" : "graph.dot"], ["trace", "trace.json"], ["page", "player.html"]]) {
  element(`download-${kind}`).addEventListener("click", async () => {
    try {
      const href = URL.createObjectURL(await (await post(`/${kind}`, accepted)).blob());
      Object.assign(document.createElement("a"), { href, download: file }).click();
    } catch (error) {
      report(String(error));
    }
  });
}
element("wall-tool").hidden = element("moves-choice").hidden = !setup.rows;
element("download-maze").textContent = setup.rows ? "Maze" : "Graph";
showSettings();
if (!location.hash) showPath();
