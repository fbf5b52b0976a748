// The panels beside the picture: the heading, the queue, the program and the table.

/** A long queue shows as much of its two ends as has about this many characters, for each pixel of its width. */
const QUEUE_CHARACTERS_PER_PIXEL = 0.26;
/** A long table shows a window round the current row. */
const ROWS_SHOWN = 80;

/** @param {Data} data */
function setPanels(data) {
  element("about").textContent = data.about.join(" ");
  showText("task", data.task?.question);
  const moves = data.task?.moves ?? [];
  element("solution").replaceChildren(...moves.map(([words, result]) => make("li", {}, `${words} → `, make("b", {}, result))));
  showText("warning", data.warning);
  if (!data.seen) element("program").replaceChildren(...data.program.map((line) => make("li", {}, line)));
  element("columns").replaceChildren(make("tr", {}, ...data.columns.map((name) => make("th", {}, name))));
  element("departure-mark").hidden = !data.departure;
  element("departure-mark").style.setProperty("--share", String((data.departure?.position ?? 0) / (data.events.length + 1)));
}

/**
 * @param {Data} data
 * @param {State} state
 */
function drawQueue(data, { queue, search }) {
  /** @type {(nodes: number[]) => HTMLElement[]} */
  const chips = (nodes) => nodes.map((node) => make("li", {}, data.nodes[node][0]));
  const remark = (/** @type {string} */ text) => make("li", { className: "remark" }, text);
  const longest = Math.max(1, ...[...queue.slice(0, 30), ...queue.slice(-30)].map((node) => data.nodes[node][0].length));
  const most = Math.max(4, Math.floor((element("queue").clientWidth * QUEUE_CHARACTERS_PER_PIXEL) / (longest + 3)));
  const half = Math.floor((most - 1) / 2);
  const items = queue.length <= most ? chips(queue) : [...chips(queue.slice(0, half)), remark(`… ${queue.length - 2 * half} more …`), ...chips(queue.slice(-half))];
  element("queue").replaceChildren(...(items.length ? items : [remark("empty")]));
  element("queue-note").textContent = `${data.seen ? "oldest first" : "front to back"}${data.searchClasses.length ? ` · search ${search}` : ""}`;
}

/**
 * @param {Data} data
 * @param {boolean} isEnd
 */
function drawAnswer({ task }, isEnd) {
  showText("answer", isEnd ? task?.answer : "");
  element("solution").hidden = !isEnd || !task?.moves.length;
}

/**
 * @param {Data} data
 * @param {number} position
 */
function drawDeparture({ departure }, position) {
  const isPassed = departure && position >= departure.position;
  element("departure").hidden = !departure;
  element("departure").classList.toggle("is-passed", Boolean(isPassed));
  showText("departure-text", departure && (isPassed ? `Step ${departure.step}. ${departure.sentence}` : `It first goes wrong in step ${departure.step}.`));
  // The sentence of that very event says it too.
  element("departure").classList.toggle("is-here", position === departure?.position);
}

/**
 * Marks one item of a list, and shows it.
 * @param {HTMLElement} frame
 * @param {Element[]} items
 * @param {number} index
 */
function markCurrent(frame, items, index) {
  items.forEach((item) => item.removeAttribute("aria-current"));
  const item = items[index];
  if (!(item instanceof HTMLElement)) return;
  item.setAttribute("aria-current", "step");
  scrollWithin(frame, item);
}

/**
 * Scrolls a frame, but never the page, to show an item.
 * @param {HTMLElement} frame
 * @param {HTMLElement} item
 */
function scrollWithin(frame, item) {
  const offset = item.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  if (offset < 30 || offset + item.offsetHeight > frame.clientHeight) frame.scrollTop += offset - (frame.clientHeight - item.offsetHeight) / 2;
}

/** @param {number} line Counted from 1; 0 marks none. */
function drawProgram(line) {
  markCurrent(element("program"), [...element("program").children], line - 1);
}

/**
 * @param {string[][]} rows
 * @param {number} current
 * @param {number} wrong The row in which a wrong search departs, or -1.
 * @param {(row: number) => void} jump
 */
function drawTable(rows, current, wrong, jump) {
  const first = Math.max(0, Math.min(current - ROWS_SHOWN / 2, rows.length - ROWS_SHOWN));
  const items = rows.slice(first, first + ROWS_SHOWN).map((cells, index) => {
    const properties = { className: first + index === wrong ? "is-wrong" : "", onclick: () => jump(first + index) };
    return make("tr", properties, ...cells.map((cell) => make("td", {}, cell.replaceAll("\n", "; "))));
  });
  element("rows").replaceChildren(...items);
  markCurrent(element("table-frame"), items, current - first);
}
