// The player's data, and the state after any number of its events. All geometry and all sentences come with the data.

/**
 * @typedef {[name: string, shape: string, x: number, y: number, distX: number, distY: number, halfWidth: number, halfHeight: number, searchTag: string]} Place
 * @typedef {[kind: string, node: number, dist: number | null, arrow: string, line: number, sentence: string, from: number | null, question: number, whyFate: number, whyDistance: number]} Told
 *   `kind` is `enqueue`, `dequeue` or the reason for a skip; `node` and `from` are places in `nodes`.
 *   The last three are places among the quiz's phrases, and 0 where it does not ask.
 * @typedef {[node: number, dist: number, arrow: string, isDone: boolean, search: number]} Earlier
 * @typedef {object} Layout
 * @property {[number, number]} size
 * @property {string} back SVG that lies under the marks of the search.
 * @property {string} front SVG that lies over them.
 * @property {Place[]} nodes
 * @property {string} pathArrows
 * @typedef {{question: string, answer: string | null, moves: [words: string, result: string][]}} Task What the search is for.
 * @typedef {object} Search
 * @property {Task | null} task
 * @property {string[]} about
 * @property {string | null} warning
 * @property {{position: number, step: number, sentence: string} | null} departure Where a wrong search first differs.
 * @property {string} distanceClass
 * @property {string[]} searchClasses The colours that searches take in turn, if the rules start again.
 * @property {string[] | null} sprouts For a puzzle, the SVG of each node, which is drawn once it is reached.
 * @property {boolean} takesNewest
 * @property {{reached: Earlier[], queue: number[], search: number, hasDequeued: boolean}} before The state before the first event.
 * @property {Told[]} events
 * @property {[ahead: number, search: number][]} [seen] For each event of a program: how many entries are ahead of the one that a dequeue takes, and the number of its search.
 * @property {number[]} path
 * @property {string} ending
 * @property {string[]} program
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {[position: number, step: number][]} rowEnds
 * @property {QuizWords} quiz
 * @property {(Layout & {arrows: string[]}) | null} unsolved A graph's layout for the quiz; it has the arrows of `before`, then of the events.
 * @typedef {Layout & Search} Data
 * @typedef {object} State
 * @property {Map<number, {dist: number, arrow: string, isDone: boolean, search: number}>} reached
 * @property {Set<number>} deadEnds Those that have been met.
 * @property {number[]} queue
 * @property {number | null} current
 * @property {number} search The number of the search in progress.
 */

/**
 * @param {Data} data
 * @param {number} count How many events have happened.
 * @returns {State}
 */
function replay(data, count) {
  const reached = new Map(data.before.reached.map(([node, dist, arrow, isDone, search]) => [node, { dist, arrow, isDone, search }]));
  const queue = [...data.before.queue];
  const deadEnds = new Set();
  let { search, hasDequeued } = data.before;
  let head = 0;
  let current = null;
  for (const [index, [kind, node, dist, arrow, , , from]] of data.events.slice(0, count).entries()) {
    const seen = data.seen?.[index];
    if (kind === "enqueue") {
      if (from === null && hasDequeued) [search, current] = [seen?.[1] ?? search + 1, null];
      queue.push(node);
      if (!reached.has(node)) reached.set(node, { dist: dist ?? 0, arrow, isDone: false, search });
    } else if (kind === "dequeue") {
      if (data.takesNewest) queue.pop();
      else if (seen?.[0]) queue.splice(head + seen[0], 1);
      else head += 1;
      const known = reached.get(node);
      if (known) known.isDone = true;
      [current, hasDequeued] = [node, true];
    } else if (kind === "dead end") deadEnds.add(node);
  }
  return { reached, deadEnds, queue: queue.slice(head), current, search };
}

/**
 * The same search in the layout that gives no distance away.
 * @param {Data} data
 * @returns {Data}
 */
function laidOutUnsolved(data) {
  if (!data.unsolved) return data;
  const { arrows } = data.unsolved;
  const earlier = data.before.reached;
  const reached = earlier.map((it, index) => /** @type {Earlier} */ (it.with(2, arrows[index])));
  const events = data.events.map((it, index) => /** @type {Told} */ (it.with(3, arrows[earlier.length + index])));
  return { ...data, ...data.unsolved, before: { ...data.before, reached }, events };
}
