// The position in a trace, and the controls that move it.

const MILLISECONDS_PER_EVENT = 900;
const SHORTEST_TICK = 40;
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

class Player {
  /** How many events have been played. One more than there are is the end, which shows the path. */
  position = 0;
  /** @type {number[]} The position at the end of each step. */
  stepEnds = [];
  /** @type {number | undefined} */
  timer = undefined;
  /** @type {Quiz | undefined} */
  quiz = undefined;
  /** @type {Question | undefined} */
  question = undefined;

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.load(data);
  }

  /** @param {Data} data */
  load(data) {
    this.data = data;
    this.stepEnds = data.events.flatMap((_, index) => ((data.events[index + 1]?.[0] ?? "dequeue") === "dequeue" ? [index + 1] : []));
    slider.max = String(this.end);
    setStage(data);
    setPanels(data);
  }

  get end() {
    return this.data.events.length + 1;
  }

  /** The row of the step in progress, or -1 before the first. */
  get row() {
    return this.position === 0 ? -1 : this.stepEnds.findIndex((end) => end >= Math.min(this.position, this.end - 1));
  }

  /** Moves at the user's wish, which stops the playing. @param {number} position */
  go(position) {
    this.pause();
    if (this.quiz) Object.assign(this.quiz, { verdict: "", isAtDistance: false });
    this.show(position);
    this.writeAddress();
  }

  /** @param {number} direction 1 or -1. */
  step(direction) {
    const after = this.stepEnds.find((end) => end > this.position) ?? this.end;
    this.go(direction > 0 ? after : (this.stepEnds.findLast((end) => end < this.position) ?? 0));
  }

  /** @param {number} position */
  show(position) {
    const { data, quiz } = this;
    this.position = Math.min(Math.max(position, 0), this.end);
    const state = replay(data, this.position);
    const [latest, next] = [data.events[this.position - 1], data.events[this.position]];
    this.question = quiz?.question(data, state, next);
    if (quiz && !this.question && this.position < this.end) return void this.show(this.position + 1);

    const isEnd = this.position === this.end;
    const subject = quiz ? next : latest;
    const isTest = subject && subject[0] !== "dequeue" && (subject[3] !== "" || subject[0] !== "enqueue");
    drawStage(data, state, isTest ? subject : undefined, { showsReason: !quiz, showsPath: isEnd });
    drawQueue(data, state.queue);
    drawProgram(latest?.[4] ?? (isEnd && !data.warning ? data.program.length : 0));
    const finished = this.stepEnds.filter((end) => end <= this.position && (end < this.position || !quiz)).length;
    drawTable(quiz ? data.rows.slice(0, finished) : data.rows, this.row, (row) => this.go(this.stepEnds[row]));

    const told = isEnd ? data.ending : (latest?.[5] ?? "Press Play, or go forward an event at a time.");
    element("narration").textContent = [quiz?.verdict, quiz?.isAtDistance ? "" : told].filter(Boolean).join(" ");
    quiz?.draw(this.question, (given) => this.answer(given));
    const where = isEnd ? "The end" : `Step ${data.rows[Math.max(this.row, 0)][0]}, event ${this.position} of ${this.end - 1}`;
    element("position").textContent = where;
    slider.value = String(this.position);
    slider.setAttribute("aria-valuetext", where);
  }

  /** @param {string} given */
  answer(given) {
    if (!this.quiz || !this.question) return;
    this.show(this.position + Number(this.quiz.answer(this.data, this.question, given)));
    this.writeAddress();
  }

  toggleQuiz() {
    this.quiz = this.quiz ? undefined : new Quiz();
    element("quiz").hidden = !this.quiz;
    element("quiz-toggle").setAttribute("aria-pressed", String(Boolean(this.quiz)));
    document.body.classList.toggle("is-quiz", Boolean(this.quiz));
    this.go(this.quiz && this.position === this.end ? 0 : this.position);
  }

  togglePlay() {
    if (this.timer !== undefined) return this.go(this.position);
    if (this.quiz) this.toggleQuiz();
    if (this.position === this.end) this.position = 0;
    element("play").textContent = "Pause";
    this.tick();
  }

  tick() {
    const wait = MILLISECONDS_PER_EVENT / Number(speed.value);
    this.show(this.position + Math.ceil(SHORTEST_TICK / wait));
    if (this.position === this.end) this.go(this.end);
    else this.timer = setTimeout(() => this.tick(), Math.max(wait, SHORTEST_TICK));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    element("play").textContent = "Play";
  }

  writeAddress() {
    const step = this.stepEnds[this.row] === this.position ? `#step=${this.data.rows[this.row][0]}` : `#event=${this.position}`;
    try {
      history.replaceState(null, "", this.position === this.end ? "#end" : step);
    } catch {
      // A sandboxed frame may not change its address, and the player works without it.
    }
  }

  readAddress() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const row = this.data.rows.findIndex(([step]) => step === fragment.get("step"));
    this.pause();
    this.show(fragment.has("end") ? this.end : (this.stepEnds[row] ?? Math.trunc(Number(fragment.get("event")) || 0)));
  }
}

const player = new Player(JSON.parse(element("data").textContent ?? ""));

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + change, 0), speed.length - 1);
}

/** @type {[button: string, keys: string[], act: () => void][]} */
const actions = [
  ["step-back", ["ArrowUp", "PageUp"], () => player.step(-1)],
  ["step-forward", ["ArrowDown", "PageDown"], () => player.step(1)],
  ["event-back", ["ArrowLeft"], () => player.go(player.position - 1)],
  ["event-forward", ["ArrowRight"], () => player.go(player.position + 1)],
  ["play", [" ", "k"], () => player.togglePlay()],
  ["quiz-toggle", ["q", "Q"], () => player.toggleQuiz()],
  ["", ["Home"], () => player.go(0)],
  ["", ["End"], () => player.go(player.end)],
  ["", ["+", "="], () => changeSpeed(1)],
  ["", ["-"], () => changeSpeed(-1)],
];
for (const [button, , act] of actions) document.getElementById(button)?.addEventListener("click", act);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const belongsToControl =
    target instanceof Element &&
    ((key.startsWith("Arrow") && target.matches("select, [type=radio]")) || (key === " " && target.matches("button, select, [type=radio]")));
  const action = actions.find(([, keys]) => keys.includes(key));
  if (!action || belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
});
slider.addEventListener("input", () => player.go(Number(slider.value)));
addEventListener("hashchange", () => player.readAddress());

element("picture").addEventListener("click", (event) => {
  const clicked = player.data.nodes[nodeAt(player.data, event)];
  if (clicked && player.question?.text === player.data.quiz.node) player.answer(clicked[0]);
});
element("picture").addEventListener("pointermove", (event) => {
  const node = nodeAt(player.data, event);
  const dist = node < 0 ? undefined : replay(player.data, player.position).reached.get(node)?.dist;
  element("pointed").textContent = dist === undefined ? "" : `${player.data.nodes[node][0]} has distance ${dist}`;
});
player.readAddress();
