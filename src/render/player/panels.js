// The panels beside the picture: the heading, the queue, the program and the table.

const QUEUE_SHOWN = 24;
/** A long table shows a window round the current row. */
const ROWS_SHOWN = 80;

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {Data} data */
function setPanels(data) {
  element("about").textContent = data.about.join(" ");
  Object.assign(element("warning"), { textContent: data.warning, hidden: !data.warning });
  element("program").replaceChildren(...data.program.map((line) => make("li", line)));
  const header = make("tr", "");
  header.append(...data.columns.map((name) => make("th", name)));
  element("columns").replaceChildren(header);
}

/**
 * @param {Data} data
 * @param {number[]} queue
 */
function drawQueue(data, queue) {
  /** @type {(nodes: number[]) => HTMLElement[]} */
  const chips = (nodes) => nodes.map((node) => make("li", data.nodes[node][0]));
  const half = QUEUE_SHOWN / 2;
  const items =
    queue.length <= QUEUE_SHOWN
      ? chips(queue)
      : [...chips(queue.slice(0, half)), make("li", `… ${queue.length} in all …`, "remark"), ...chips(queue.slice(-half))];
  element("queue").replaceChildren(...(items.length ? items : [make("li", "empty", "remark")]));
}

/**
 * Marks one item of a list, and scrolls its frame, but never the page, to show it.
 * @param {HTMLElement} frame
 * @param {Element[]} items
 * @param {number} index
 */
function markCurrent(frame, items, index) {
  items.forEach((item) => item.removeAttribute("aria-current"));
  const item = items[index];
  if (!(item instanceof HTMLElement)) return;
  item.setAttribute("aria-current", "step");
  const offset = item.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  if (offset < 30 || offset + item.offsetHeight > frame.clientHeight) frame.scrollTop += offset - frame.clientHeight / 2;
}

/** @param {number} line Counted from 1; 0 marks none. */
function drawProgram(line) {
  markCurrent(element("program"), [...element("program").children], line - 1);
}

/**
 * @param {string[][]} rows
 * @param {number} current
 * @param {(row: number) => void} jump
 */
function drawTable(rows, current, jump) {
  const first = Math.max(0, Math.min(current - ROWS_SHOWN / 2, rows.length - ROWS_SHOWN));
  const hadFocus = element("rows").contains(document.activeElement);
  const items = rows.slice(first, first + ROWS_SHOWN).map((cells, index) => {
    const row = make("tr", "");
    row.append(...cells.map((cell) => make("td", cell.replaceAll("\n", "; "))));
    row.tabIndex = first + index === Math.max(current, 0) ? 0 : -1;
    row.addEventListener("click", () => jump(first + index));
    return row;
  });
  element("rows").replaceChildren(...items);
  markCurrent(element("table-frame"), items, current - first);
  if (hadFocus) items[current - first]?.focus({ preventScroll: true });
}
