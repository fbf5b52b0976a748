// Replays events into a state, and draws that state. All geometry and all sentences come with the data.

/**
 * @typedef {[name: string, shape: string, x: number, y: number, distX: number, distY: number]} Place
 * @typedef {[kind: string, node: number, dist: number | null, arrow: string, line: number, sentence: string]} Told
 *   `kind` is `enqueue`, `dequeue` or the reason for a skip; `node` is a place in `nodes`.
 * @typedef {[node: number, dist: number, arrow: string, isDone: boolean]} Earlier
 * @typedef {object} Data
 * @property {string[]} about
 * @property {string | null} warning
 * @property {[number, number]} size
 * @property {string} back SVG that lies under the marks of the search.
 * @property {string} front SVG that lies over them.
 * @property {string} distanceClass
 * @property {boolean} takesNewest
 * @property {{reached: Earlier[], queue: number[]}} before The state before the first event.
 * @property {Told[]} events
 * @property {number[]} path
 * @property {string} pathArrows
 * @property {string} ending
 * @property {Place[]} nodes
 * @property {string[]} program
 * @property {string[]} columns
 * @property {string[][]} rows One for each step.
 * @property {{node: string, fate: string, distance: string, fates: string[], right: string, wrong: string}} quiz
 * @typedef {object} State
 * @property {Map<number, {dist: number, arrow: string, isDone: boolean}>} reached
 * @property {number[]} queue
 * @property {number | null} current
 */

/** With more nodes than this, a number in each would be too small to read. */
const MOST_NUMBERED = 1600;

/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {Data} data
 * @param {number} count How many events have happened.
 * @returns {State}
 */
function replay(data, count) {
  const reached = new Map(data.before.reached.map(([node, dist, arrow, isDone]) => [node, { dist, arrow, isDone }]));
  const queue = [...data.before.queue];
  let head = 0;
  let current = null;
  for (const [kind, node, dist, arrow] of data.events.slice(0, count)) {
    const known = reached.get(node);
    if (kind === "enqueue") {
      queue.push(node);
      if (!known) reached.set(node, { dist: dist ?? 0, arrow, isDone: false });
    } else if (kind === "dequeue") {
      if (data.takesNewest) queue.pop();
      else head += 1;
      if (known) known.isDone = true;
      current = node;
    }
  }
  return { reached, queue: queue.slice(head), current };
}

/** @param {Data} data */
function setStage(data) {
  const picture = element("picture");
  picture.setAttribute("viewBox", `0 0 ${data.size[0]} ${data.size[1]}`);
  picture.classList.toggle("is-large", data.nodes.length > MOST_NUMBERED);
  element("back").innerHTML = data.back;
  element("front").innerHTML = data.front;
  element("reason").style.fontSize = `${Math.max(12, Math.max(...data.size) / 50)}px`;
}

/**
 * @param {Data} data
 * @param {State} state
 * @param {Told | undefined} tested The event whose neighbour is being tested.
 * @param {{showsReason: boolean, showsPath: boolean}} view
 */
function drawStage(data, state, tested, { showsReason, showsPath }) {
  /** @type {(id: string, path: string) => void} */
  const draw = (id, path) => element(id).setAttribute("d", path);
  /** @type {(nodes: Iterable<number>) => string} */
  const shapes = (nodes) => Array.from(nodes, (node) => data.nodes[node][1]).join("");
  const reached = [...state.reached];
  draw("done", shapes(reached.filter(([, it]) => it.isDone).map(([node]) => node)));
  draw("waiting", shapes(new Set(state.queue)));
  draw("current", state.current === null || showsPath ? "" : shapes([state.current]));
  draw("tree", reached.map(([, it]) => it.arrow).join(""));
  draw("on-path", showsPath ? shapes(data.path) : "");
  draw("path", showsPath ? data.pathArrows : "");
  draw("tested", tested ? shapes([tested[1]]) : "");
  draw("probe", tested ? tested[3] : "");

  /** @type {(entry: [number, {dist: number}]) => string} */
  const number = ([node, { dist }]) => {
    const [, , , , x, y] = data.nodes[node];
    return `<text class="${data.distanceClass}" x="${x}" y="${y}">${dist}</text>`;
  };
  element("distances").innerHTML = data.nodes.length > MOST_NUMBERED ? "" : reached.map(number).join("");
  drawReason(data, showsReason && tested?.[0] !== "enqueue" ? tested : undefined, state.current);
}

/**
 * @param {Data} data
 * @param {Told | undefined} skip
 * @param {number | null} current The label keeps clear of it.
 */
function drawReason(data, skip, current) {
  const label = element("reason");
  label.textContent = skip ? `✕ ${skip[0]}` : "";
  if (!skip || !(label instanceof SVGTextElement)) return;
  const [, , x, y] = data.nodes[skip[1]];
  const reach = label.getComputedTextLength() / 2 + 2;
  label.setAttribute("x", String(Math.min(Math.max(x, reach), data.size[0] - reach)));
  const isAbove = current !== null && y < data.nodes[current][3];
  label.setAttribute("y", String(Math.min(Math.max(y + (isAbove ? -26 : 34), 16), data.size[1] - 4)));
}

/**
 * Where the pointer is, in the picture's own units.
 * @param {MouseEvent} event
 */
function pointAt(event) {
  const picture = element("picture");
  const toPicture = picture instanceof SVGSVGElement ? picture.getScreenCTM()?.inverse() : undefined;
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
}

/**
 * The node under the pointer, or -1.
 * @param {Data} data
 * @param {MouseEvent} event
 */
function nodeAt(data, event) {
  const point = pointAt(event);
  // A vertex's distance stands at its right end, which gives its width.
  return data.nodes.findIndex(([, , x, y, distX]) => Math.abs(point.x - x) <= Math.max(24, distX - x) && Math.abs(point.y - y) <= 24);
}
