// The picture: it draws a state, and can be zoomed.

/** More numbers than this on a screen would be too small to read. */
const MOST_NUMBERED = 2500;
/** The most screen pixels for one unit of the picture. */
const GREATEST_SCALE = 2.5;
/** A growing tree shrinks no further than this, at which a move's label has 10 pixels. Then it scrolls. */
const LEAST_TREE_SCALE = 0.8;
/** A graph's whole shape matters more, so it is shown whole until a name would have under 6 pixels. */
const LEAST_GRAPH_SCALE = 0.4;
/** A graph that is too large for that is followed at this scale, at which a name has 11 pixels. */
const FOLLOWED_GRAPH_SCALE = 0.75;
/** Screen pixels kept clear round what is followed, with room for the reason for a skip. */
const MARGIN = 24;
const ZOOM_FACTOR = 1.6;
const picture = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (element("picture")));

/**
 * @param {string} id
 * @param {string} path
 */
function drawPath(id, path) {
  element(id).setAttribute("d", path);
}

/**
 * Where a point of the screen is, in the picture's own units.
 * @param {{clientX: number, clientY: number}} point
 */
function pointAt({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
}

/**
 * @param {Place[]} places
 * @param {number} margin
 */
function boundsOf(places, margin) {
  const left = Math.min(...places.map(([, , x, , , , halfWidth]) => x - halfWidth)) - margin;
  const right = Math.max(...places.map(([, , x, , , , halfWidth]) => x + halfWidth)) + margin;
  const top = Math.min(...places.map(([, , , y, , , , halfHeight]) => y - halfHeight)) - margin;
  const bottom = Math.max(...places.map(([, , , y, , , , halfHeight]) => y + halfHeight)) + margin;
  return new DOMRect(left, top, right - left, bottom - top);
}

/**
 * A puzzle's tree is shown as far as it has grown, and as large as that allows.
 * @param {Data} data
 * @param {number[]} nodes
 */
function boxRound(data, nodes) {
  const grown = boundsOf(nodes.map((node) => data.nodes[node]), 30);
  const [width, height] = [Math.max(grown.width, 420), Math.max(grown.height, 280)];
  return [grown.left - (width - grown.width) / 2, grown.top - (height - grown.height) / 2, width, height];
}

class Stage {
  frame = element("frame");
  zoom = 1;
  /** Until the user zooms, the zoom is chosen to keep the words legible. */
  isZoomedByUser = false;
  /** The part of the picture that is drawn: its corner and its size. */
  box = [0, 0, 0, 0];
  /** @type {Data | undefined} */
  data = undefined;
  /** @type {State | undefined} */
  state = undefined;
  /** The nodes to keep in view, the most important first. @type {number[]} */
  subjects = [];

  constructor() {
    this.frame.addEventListener("scroll", () => this.drawDistances());
    new ResizeObserver(() => this.zoomTo(this.zoom)).observe(this.frame);
    for (const [id, factor] of Object.entries({ "zoom-in": ZOOM_FACTOR, "zoom-out": 1 / ZOOM_FACTOR, "zoom-fit": 0 })) {
      element(id).addEventListener("click", () => {
        this.isZoomedByUser = true;
        this.zoomTo(this.zoom * factor);
      });
    }
  }

  /** @param {Data} data */
  load(data) {
    [this.data, this.state, this.subjects] = [data, undefined, []];
    showText("pointed", "");
    element("back").innerHTML = data.back;
    element("front").innerHTML = data.front;
    element("key-search").hidden = !data.searchClasses.length;
    element("key-done").hidden = data.searchClasses.length > 0;
    // An edit that keeps the picture's size keeps its zoom.
    const whole = [0, 0, ...data.size];
    if (data.sprouts || String(whole) !== String(this.box)) this.isZoomedByUser = false;
    this.setBox(whole);
  }

  /** @param {number[]} box */
  setBox(box) {
    this.box = box;
    picture.setAttribute("viewBox", box.join(" "));
  }

  /** Screen pixels for one unit of the picture. */
  get scale() {
    return picture.getScreenCTM()?.a || 1;
  }

  /** The corners of what is in view. */
  get view() {
    const { left, top } = this.frame.getBoundingClientRect();
    return [pointAt({ clientX: left, clientY: top }), pointAt({ clientX: left + this.frame.clientWidth, clientY: top + this.frame.clientHeight })];
  }

  /**
   * The scale at which the words can be read. A grid is always shown whole, and so is a graph with nothing to follow.
   * @param {number} fit The scale that shows the whole picture.
   */
  legibleScale(fit) {
    if (this.data?.sprouts) return LEAST_TREE_SCALE;
    const isFollowedGraph = this.data?.distanceClass === "vertex-dist" && this.subjects.length > 0;
    return isFollowedGraph && fit < LEAST_GRAPH_SCALE ? FOLLOWED_GRAPH_SCALE : fit;
  }

  /**
   * Sizes the picture for its frame, and scrolls to the subjects.
   * @param {number} zoom The user's, if there is one. 1 fits the whole picture.
   */
  zoomTo(zoom) {
    if (!this.data || !this.frame.offsetWidth) return;
    const [first, last] = this.view;
    const [, , width, height] = this.box;
    const fit = Math.min(this.frame.offsetWidth / width, this.frame.offsetHeight / height);
    const greatest = Math.max(GREATEST_SCALE / fit, 1);
    this.zoom = Math.min(Math.max(this.isZoomedByUser ? zoom : this.legibleScale(fit) / fit, 1), greatest);
    const length = (/** @type {number} */ units) => (this.zoom > 1 ? `max(100%, ${units * fit * this.zoom}px)` : "");
    Object.assign(picture.style, { width: length(width), height: length(height) });
    element("zoom-in").ariaDisabled = String(this.zoom === greatest);
    element("zoom-out").ariaDisabled = element("zoom-fit").ariaDisabled = String(this.zoom === 1);
    this.centreOn((first.x + last.x) / 2, (first.y + last.y) / 2);
    this.follow();
    this.drawDistances();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    const [first, last] = this.view;
    this.frame.scrollBy((x - (first.x + last.x) / 2) * this.scale, (y - (first.y + last.y) / 2) * this.scale);
  }

  /**
   * Scrolls a zoomed picture if a point is out of view, or nearly.
   * @param {number} x
   * @param {number} y
   */
  reveal(x, y) {
    const [first, last] = this.view;
    if (Math.min(x - first.x, last.x - x, y - first.y, last.y - y) < 60) this.centreOn(x, y);
  }

  /** Scrolls a zoomed picture to the first of the subjects, and to as many more of them as fit beside it. */
  follow() {
    const { data, subjects } = this;
    if (!data || !subjects.length) return;
    const [first, last] = this.view;
    const margin = MARGIN / this.scale;
    const places = subjects.map((node) => data.nodes[node]);
    const boxes = places.map((_, index) => boundsOf(places.slice(0, index + 1), margin));
    const { left, right, top, bottom } = boxes.findLast((box) => box.width <= last.x - first.x && box.height <= last.y - first.y) ?? boxes[0];
    if (left < first.x || right > last.x || top < first.y || bottom > last.y) this.centreOn((left + right) / 2, (top + bottom) / 2);
  }

  /**
   * @param {State} state
   * @param {Told | undefined} tested The event whose neighbour is being tested.
   * @param {{showsReason: boolean, showsPath: boolean}} view
   */
  draw(state, tested, { showsReason, showsPath }) {
    const { data } = this;
    if (!data) return;
    this.state = state;
    /** @type {(nodes: Iterable<number>) => string} */
    const shapes = (nodes) => Array.from(nodes, (node) => data.nodes[node][1]).join("");
    const reached = [...state.reached];
    const fills = data.searchClasses.length ? data.searchClasses : ["done"];
    const filled = (/** @type {number} */ turn) => reached.filter(([, it]) => it.isDone && (it.search - 1) % fills.length === turn);
    element("done").innerHTML = fills.map((fill, turn) => `<path class="${fill}" d="${shapes(filled(turn).map(([node]) => node))}"/>`).join("");
    // A puzzle's state that is still to be reached has its place in the tree, which would tell its fate.
    const isDrawn = tested && this.has(tested[1]);
    drawPath("waiting", shapes(new Set(state.queue)));
    drawPath("current", state.current === null || showsPath ? "" : shapes([state.current]));
    drawPath("tree", reached.map(([, it]) => it.arrow).join(""));
    drawPath("on-path", showsPath ? shapes(data.path) : "");
    drawPath("path", showsPath ? data.pathArrows : "");
    drawPath("tested", isDrawn ? shapes([tested[1]]) : "");
    drawPath("probe", isDrawn ? tested[3] : "");
    const met = state.reached.size ? [...state.reached.keys(), ...state.deadEnds] : [data.events[0]?.[1] ?? 0];
    const sprouted = data.sprouts ? met : [];
    if (data.sprouts) this.setBox(boxRound(data, sprouted));
    drawPath("outlines", shapes(sprouted));
    element("sprouts").innerHTML = sprouted.map((node) => data.sprouts?.[node]).join("");
    // At the end a grid or a graph stays still, since that is where it is edited.
    const subjects = showsPath ? (data.sprouts ? data.path.toReversed() : []) : [tested?.[1], state.current ?? state.queue.at(-1)];
    this.subjects = subjects.filter((node) => node !== undefined).filter((node) => this.has(node));
    this.zoomTo(this.zoom);
    const skip = showsReason && tested?.[0] !== "enqueue" ? tested : undefined;
    this.drawReason(data, skip?.[0], (isDrawn ? tested[1] : state.current) ?? 0, state.current);
  }

  /** Whether a node is in the picture now. @param {number} node */
  has(node) {
    // A neighbour that a program's trace could not name has no shape.
    if (!this.data?.nodes[node][1]) return false;
    return !this.data.sprouts || Boolean(this.state?.reached.has(node) || this.state?.deadEnds.has(node));
  }

  drawDistances() {
    const { data, state } = this;
    if (!data || !state) return;
    const [first, last] = this.view;
    const inView = [...state.reached].filter(([node]) => {
      const [, , x, y] = data.nodes[node];
      return this.zoom === 1 || data.nodes.length <= MOST_NUMBERED || (x > first.x - 200 && x < last.x + 200 && y > first.y - 50 && y < last.y + 50);
    });
    const isCrowded = (inView.length * data.nodes.length) / Math.max(state.reached.size, 1) > MOST_NUMBERED && this.scale < 0.4;
    /** @type {(entry: [number, {dist: number}]) => string} */
    const number = ([node, { dist }]) => `<text class="${data.distanceClass}" x="${data.nodes[node][4]}" y="${data.nodes[node][5]}">${dist}</text>${data.nodes[node][8]}`;
    element("distances").innerHTML = isCrowded ? "" : inView.map(number).join("");
    picture.classList.toggle("is-large", this.scale < 0.3);
  }

  /**
   * @param {Data} data
   * @param {string | undefined} reason
   * @param {number} node The label stands by it.
   * @param {number | null} current The label keeps clear of it.
   */
  drawReason(data, reason, node, current) {
    const label = element("reason");
    label.textContent = reason ? `✕ ${reason}` : "";
    if (!reason || !(label instanceof SVGTextElement)) return;
    const size = Math.max(12, 14 / this.scale);
    label.style.fontSize = `${size}px`;
    const [, , x, y, , , , halfHeight] = data.nodes[node];
    // The element may be larger than the picture in it, and the label may use that room.
    const shown = picture.getBoundingClientRect();
    const { x: left, y: top } = pointAt({ clientX: shown.left, clientY: shown.top });
    const [width, height] = [shown.width / this.scale, shown.height / this.scale];
    const reach = label.getComputedTextLength() / 2 + size / 4;
    label.setAttribute("x", String(Math.min(Math.max(x, left + reach), left + width - reach)));
    const isAbove = current !== null && y < data.nodes[current][3];
    label.setAttribute("y", String(Math.min(Math.max(y + (isAbove ? -halfHeight - 4 : halfHeight + size), top + 1.2 * size), top + height - size / 2)));
  }

  /**
   * The node at a point of the picture, or -1.
   * @param {{x: number, y: number}} point
   */
  nodeAt(point) {
    const isThere = (/** @type {Place} */ [, , x, y, , , halfWidth, halfHeight], /** @type {number} */ node) =>
      Math.abs(point.x - x) <= halfWidth && Math.abs(point.y - y) <= halfHeight && this.has(node);
    return this.data?.nodes.findIndex(isThere) ?? -1;
  }
}

const stage = new Stage();
