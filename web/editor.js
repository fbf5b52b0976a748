// Edits made in the picture, with a pointer or the keyboard. This finds the place; the library makes the change.

/**
 * @typedef {number[] | string} Spot A cell, two cells with a thin wall's place between them, or a name.
 * @typedef {{base?: Setup, spots: number[][], last: DOMPoint, isOwed: boolean}} Stroke
 */

/** @type {Record<string, [down: number, right: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const BARRED = "The problem stays as it is during the quiz. To edit it, choose a tool above the picture.";

class Editor {
  /** @type {Description["grid"]} */
  grid = null;
  isFixed = false;
  /** @type {Stroke | undefined} */
  stroke = undefined;
  /** The keyboard's cell, or on a graph its place among the nodes. */
  cursor = { row: 0, col: 0, node: 0 };

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    element("tools").append(...element("tools-source").children);
    picture.insertAdjacentHTML("beforeend", '<path id="stroke" class="stroke"/><path id="cursor" class="cursor"/>');
    element("pointed").ariaLive = "polite";
    stage.frame.ariaLabel = "Picture. The arrows move a cursor, and Space uses the chosen tool there.";
    for (const button of element("tools").querySelectorAll("button")) button.addEventListener("click", () => this.choose(button.dataset.tool ?? ""));
    picture.addEventListener("pointerdown", (event) => this.beginStroke(event));
    // A swipe that scrolls ends in no click. The click is seen here first, before it can answer a question of the quiz.
    stage.frame.addEventListener("click", (event) => this.click(event), { capture: true });
    picture.addEventListener("pointermove", (event) => event.isPrimary && this.dragTo(pointAt(event)));
    picture.addEventListener("lostpointercapture", () => (this.stroke = undefined));
    // A click leaves the arrows to the player. Only Tab gives them to the cursor.
    picture.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    stage.frame.addEventListener("keydown", (event) => this.type(event));
    stage.frame.addEventListener("focus", () => this.moveCursor(0, 0));
    stage.frame.addEventListener("blur", () => showText("pointed", ""));
  }

  /** The tool in force. Only a grid has walls to draw. */
  get active() {
    return this.isFixed || (session.tool === "wall" && !this.grid) ? "look" : session.tool;
  }

  /** @param {string} tool */
  choose(tool) {
    session.tool = tool;
    if (this.player.quiz && tool !== "look") {
      this.player.toggleQuiz();
      notify("The quiz is paused so that you can edit, and your score is kept.");
    }
    this.draw();
  }

  /** @param {Description} description */
  load({ grid, isFixed }) {
    [this.grid, this.isFixed] = [grid, isFixed];
    if (!this.stroke) drawPath("stroke", "");
    this.draw();
  }

  draw() {
    const active = this.player.quiz ? "look" : this.active;
    element("tools-label").hidden = this.isFixed;
    for (const button of element("tools").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset.tool === active);
      button.hidden = this.isFixed || (button.dataset.tool === "wall" && !this.grid);
    }
    picture.classList.toggle("is-edited", active !== "look");
    picture.classList.toggle("is-painted", active === "wall");
  }

  /**
   * The cell at a point, and how far the point lies from its centre, in cells.
   * @param {DOMPoint} point
   */
  cellAt({ x, y }) {
    if (!this.grid) return undefined;
    const [down, right] = [y / this.grid.cell - 1, x / this.grid.cell - 1];
    const [row, col] = [Math.floor(down), Math.floor(right)];
    const isInside = row >= 0 && col >= 0 && row < this.grid.rows && col < this.grid.cols;
    return isInside ? { row, col, below: down - row - 0.5, beside: right - col - 0.5 } : undefined;
  }

  /**
   * Where the wall tool acts: a cell, or the nearest of its sides. Near a corner, no side is meant.
   * @param {DOMPoint} point
   */
  wallAt(point) {
    const cell = this.cellAt(point);
    if (!cell || !this.grid?.hasThinWalls) return cell && [cell.row, cell.col];
    const { row, col, below, beside } = cell;
    if (Math.abs(Math.abs(below) - Math.abs(beside)) < 0.2) return undefined;
    return Math.abs(below) > Math.abs(beside) ? [row, col, row + Math.sign(below), col] : [row, col, row, col + Math.sign(beside)];
  }

  /** @param {PointerEvent} event */
  beginStroke(event) {
    if (event.button !== 0 || !event.isPrimary || this.active !== "wall" || this.player.quiz) return;
    this.stroke = { spots: [], last: pointAt(event), isOwed: false };
    picture.setPointerCapture(event.pointerId);
    this.dragTo(this.stroke.last);
  }

  /** @param {MouseEvent} event */
  click(event) {
    if (this.active === "look" || event.target === stage.frame) return;
    // A click may be the answer to a question.
    if (this.player.quiz) return this.player.question?.part === "node" ? undefined : notify(BARRED);
    if (this.active === "wall") return;
    const point = pointAt(event);
    const cell = this.cellAt(point);
    this.place(this.grid ? cell && [cell.row, cell.col] : stage.data?.nodes[stage.nodeAt(point)]?.[0], event.shiftKey);
  }

  /**
   * @param {Spot | undefined} spot
   * @param {boolean} keepsOthers
   */
  place(spot, keepsOthers) {
    const edit = { place: { role: this.active, spot, keepsOthers } };
    if (spot !== undefined) session.edit(() => ({ edit })).catch(notifyRefused);
  }

  /** A fast drag reports few points, so those between them are filled in. @param {DOMPoint} point */
  dragTo(point) {
    const { stroke, grid } = this;
    if (!stroke || !grid) return;
    const [from, count] = [stroke.last, stroke.spots.length];
    const parts = Math.ceil(Math.hypot(point.x - from.x, point.y - from.y) / (grid.cell / 4)) || 1;
    for (let part = 1; part <= parts; part += 1) {
      const spot = this.wallAt(new DOMPoint(from.x + ((point.x - from.x) * part) / parts, from.y + ((point.y - from.y) * part) / parts));
      if (spot && String(spot) !== String(stroke.spots.at(-1))) stroke.spots.push(spot);
    }
    stroke.last = point;
    if (stroke.spots.length === count) return;
    // A dot for each place shows the stroke while a long search catches up.
    const dot = (/** @type {number[]} */ [row, col, otherRow = row, otherCol = col]) => `M${((col + otherCol) / 2 + 1.5) * grid.cell} ${((row + otherRow) / 2 + 1.5) * grid.cell}h0`;
    drawPath("stroke", stroke.spots.map(dot).join(""));
    if (!stroke.isOwed) void this.paint(stroke);
  }

  /** The whole stroke so far is made again on the setup at its beginning. @param {Stroke} stroke */
  async paint(stroke) {
    stroke.isOwed = true;
    const describe = () => {
      stroke.isOwed = false;
      stroke.base ??= session.setup;
      return { edit: { paint: stroke.spots }, base: stroke.base, continues: session.setup !== stroke.base };
    };
    const isChange = await session.edit(describe).catch(notifyRefused);
    if (!isChange) drawPath("stroke", "");
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const [arrow, isPress] = [ARROWS[event.key], event.key === " " || event.key === "Enter"];
    if (!(arrow || isPress) || this.active === "look" || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow && this.player.quiz) return;
    event.preventDefault();
    if (this.player.quiz) return notify(BARRED);
    // A key that is held would put a wall up and take it down again.
    if (event.repeat && (isPress || event.shiftKey)) return;
    const { row, col, node } = this.cursor;
    const paint = (/** @type {number[]} */ spot) => session.edit(() => ({ edit: { paint: [spot] } })).catch(notifyRefused);
    const drawsThinWalls = this.active === "wall" && this.grid?.hasThinWalls;
    if (arrow && event.shiftKey && drawsThinWalls) void paint([row, col, row + arrow[0], col + arrow[1]]);
    else if (arrow) this.moveCursor(...arrow);
    else if (drawsThinWalls) notify("Shift and an arrow put up or take down the wall on that side of the cursor.");
    else if (this.active === "wall") void paint([row, col]);
    else this.place(this.grid ? [row, col] : stage.data?.nodes[node]?.[0], event.shiftKey);
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  moveCursor(down, right) {
    const { grid, cursor } = this;
    const nodes = stage.data?.nodes ?? [];
    if (this.active === "look" || this.player.quiz) return drawPath("cursor", "");
    const within = (/** @type {number} */ index, /** @type {number} */ count) => Math.min(Math.max(index, 0), count - 1);
    if (grid) {
      [cursor.row, cursor.col] = [within(cursor.row + down, grid.rows), within(cursor.col + right, grid.cols)];
      const [x, y] = [(cursor.col + 1) * grid.cell, (cursor.row + 1) * grid.cell];
      drawPath("cursor", `M${x} ${y}h${grid.cell}v${grid.cell}h-${grid.cell}z`);
      showText("pointed", `Row ${cursor.row + grid.base}, column ${cursor.col + grid.base}. Arrows move; Space sets.`);
      return stage.reveal(x + grid.cell / 2, y + grid.cell / 2);
    }
    cursor.node = within(cursor.node + down + right, nodes.length);
    const [name, shape, x, y] = nodes[cursor.node];
    drawPath("cursor", shape);
    showText("pointed", `${name}. Arrows move; Space sets.`);
    stage.reveal(x, y);
  }
}
