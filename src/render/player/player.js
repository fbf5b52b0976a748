// The position in a trace, and the controls that move it.

const MILLISECONDS_PER_EVENT = 900;
const SHORTEST_TICK = 40;
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

class Player {
  /** How many moments have been played. One more than there are is the end, which shows the path. */
  position = 0;
  /** The picture on show, among those of the timeline. */
  part = 0;
  /** @type {number | undefined} */
  timer = undefined;
  /** @type {Quiz | undefined} */
  quiz = undefined;
  /** @type {Question | undefined} */
  question = undefined;
  /** @type {ProgramPanels | undefined} */
  program = undefined;

  /**
   * @param {PageData} page
   * @param {() => void} onMove Called when `place` has changed at the user's wish.
   */
  constructor(page, onMove) {
    this.timeline = new Timeline(page);
    this.onMove = onMove;
    this.setUp();
    this.listen();
  }

  /** Takes another search. It is drawn at the next move. @param {PageData} page */
  load(page) {
    this.timeline = new Timeline(page);
    this.setUp();
  }

  setUp() {
    const { program, parts } = this.timeline;
    this.pause();
    slider.max = String(this.end);
    document.body.classList.toggle("is-program", Boolean(program));
    document.body.classList.toggle("has-no-picture", !parts.length);
    document.body.classList.toggle("has-no-lines", program?.statements.length === 0);
    this.program = program && new ProgramPanels(program);
    this.part = 0;
    this.setQuiz(false);
  }

  /** The search on show. A program may have none. @returns {Data | undefined} */
  get data() {
    return this.timeline.parts[this.part];
  }

  get end() {
    return this.timeline.end;
  }

  /** @param {boolean} isOn A program with no search has no quiz. */
  setQuiz(isOn) {
    this.quiz = this.data && isOn ? new Quiz(this.timeline) : undefined;
    this.question = undefined;
    element("asking").hidden = element("standing").hidden = !this.quiz;
    element("quiz-toggle").ariaPressed = String(Boolean(this.quiz));
    document.body.classList.toggle("is-quiz", Boolean(this.quiz));
    const shift = this.program || this.quiz ? "Shift and " : "";
    for (const [id, key] of [["event-back", "Left"], ["event-forward", "Right"]]) element(id).title = `${element(id).ariaLabel} (${shift}${key})`;
    this.setPart(this.part);
  }

  /** @param {number} part */
  setPart(part) {
    this.part = part;
    const { data } = this;
    if (!data) return;
    setPanels(data);
    stage.load(this.quiz ? laidOutUnsolved(data) : data);
  }

  /** The row in progress after so many events, or -1 before the first. @param {number} count */
  rowAt(count) {
    return count === 0 ? -1 : (this.data?.rowEnds.findIndex(([end]) => end >= count) ?? -1);
  }

  /** Moves at the user's wish, which stops the playing. @param {number} position */
  go(position) {
    this.pause();
    this.quiz?.leaveQuestion();
    this.show(position);
    this.onMove();
  }

  /**
   * @param {number[]} stops
   * @param {number} direction 1 or -1.
   */
  goToNext(stops, direction) {
    this.go(this.timeline.next(stops, this.position, direction));
  }

  /** @param {number} wanted */
  show(wanted) {
    const { timeline, program } = this;
    const position = (this.position = this.quiz ? this.quiz.stopNear(wanted, this.position) : Math.min(Math.max(wanted, 0), this.end));
    const [part, count] = this.quiz ? timeline.coming(position) : timeline.stateAt(position);
    if (part !== this.part) this.setPart(part);
    if (this.data) this.drawSearch(stage.data ?? this.data, count);
    program?.draw(position);
    element("story").classList.toggle("is-under-way", Boolean(this.quiz) || (position > 0 && position < this.end));
    element("narration").textContent = this.quiz?.isAtDistance ? "" : this.narration();

    const step = this.data ? `Step ${this.data.rowEnds[Math.max(this.rowAt(count), 0)][1]}, ` : "";
    const where = position === this.end ? "The end" : `${step}${program ? "moment" : "event"} ${position} of ${this.end - 1}`;
    element("position").textContent = where;
    slider.value = String(position);
    slider.ariaValueText = where;
  }

  narration() {
    const { timeline, program, position } = this;
    if (position === this.end) return [this.data?.ending, timeline.program?.run.ending].filter(Boolean).join(" ");
    if (position === 0 && this.quiz) return "";
    // A search that the page leaves out has a notice.
    const hasNoSearch = !timeline.parts.length && !timeline.program?.run.notice;
    if (position === 0) return `${hasNoSearch ? "No search was found, so there is no picture. " : ""}Press Play, or go forward ${timeline.program?.statements.length ? "a line" : "an event"} at a time.`;
    const [part, count] = timeline.stateAt(position);
    return program && !timeline.isEvent(position) ? program.sentence(position) : timeline.parts[part].events[count - 1][5];
  }

  /**
   * @param {Data} data
   * @param {number} count How many of its events have happened.
   */
  drawSearch(data, count) {
    const { quiz, position, timeline } = this;
    const state = replay(data, count);
    const [latest, next] = [data.events[count - 1], position === this.end ? undefined : data.events[count]];
    this.question = next && quiz?.question(data, state, count);

    const subject = quiz ? next : timeline.isEvent(position) ? latest : undefined;
    const isTest = subject && (subject[6] !== null || !["enqueue", "dequeue"].includes(subject[0]));
    stage.draw(state, isTest ? subject : undefined, { showsReason: !quiz, showsPath: position === this.end });
    quiz?.draw(this.question, (given) => this.answer(given));
    drawAnswer(data, position === this.end);
    drawDeparture(data, position);
    drawQueue(data, state);
    if (!this.program) drawProgram(position === this.end ? 0 : (latest?.[4] ?? 0));
    const rows = quiz ? data.rows.slice(0, data.rowEnds.filter(([end]) => end <= count).length) : data.rows;
    const jump = (/** @type {number} */ row) => this.go(timeline.positionOf(this.part, data.rowEnds[row][0]));
    drawTable(rows, this.rowAt(count), this.rowAt(data.departure?.position ?? 0), jump);
  }

  /** @param {string} given */
  answer(given) {
    if (!this.quiz || !this.question) return;
    this.show(this.position + Number(this.quiz.answer(this.position, this.question, given)));
    uncoverQuiz();
    this.onMove();
  }

  toggleQuiz() {
    this.setQuiz(!this.quiz);
    this.go(this.quiz && this.position === this.end ? 0 : this.position);
    if (!this.quiz) return;
    focusChoice(0);
    uncoverQuiz();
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
    this.onMove();
    if (this.position === this.end) this.pause();
    else this.timer = setTimeout(() => this.tick(), Math.max(wait, SHORTEST_TICK));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    element("play").textContent = "Play";
  }

  /** The position, as a part of an address. */
  get place() {
    const rowEnds = this.data?.rowEnds ?? [];
    const [end, step] = rowEnds[this.rowAt(this.position)] ?? [];
    // A later start has a row of its own, in the step before it.
    const isStepEnd = end === this.position && rowEnds.find(([, other]) => other === step)?.[0] === end;
    const within = this.program ? `moment=${this.position}` : isStepEnd ? `step=${step}` : `event=${this.position}`;
    const position = this.position === this.end ? "end" : within;
    return this.quiz ? `${position}&quiz` : position;
  }

  /** Goes to a place, and says so if there is none such. Steps and events are those of the first picture. @param {string} place */
  resume(place) {
    const [asked, { timeline }] = [new URLSearchParams(place), this];
    const { rowEnds = [[0, 0]], events = [] } = timeline.parts[0] ?? {};
    const unit = ["step", "moment"].find((name) => asked.has(name)) ?? "event";
    const typed = asked.get(unit) ?? "0";
    const number = /^\d+$/.test(typed) ? Number(typed) : -1;
    const [first, last] = unit === "step" ? [rowEnds[0][1], rowEnds[rowEnds.length - 1][1]] : [0, unit === "event" ? events.length : this.end - 1];
    const count = unit === "step" ? rowEnds.find(([, step]) => step === number)?.[0] : number;
    if (number < first || number > last) {
      notify(`There is no ${unit} ${typed} here: they run from ${first} to ${last}. This is the ${number > last ? "end" : "beginning"}.`);
    }
    this.pause();
    if (asked.has("quiz") !== Boolean(this.quiz)) this.setQuiz(!this.quiz);
    this.quiz?.leaveQuestion();
    this.position = 0;
    const position = unit === "moment" || !count || count < 0 ? count : timeline.positionOf(0, count);
    this.show(asked.has("end") || number > last ? this.end : (position ?? 0));
  }

  listen() {
    const changeSpeed = (/** @type {number} */ change) => (speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + change, 0), speed.length - 1));
    const startAgain = () => {
      this.quiz?.forget();
      this.go(0);
      focusChoice(0);
    };
    const byLine = (/** @type {number} */ direction) => () => this.go(this.position + direction);
    const byEvent = (/** @type {number} */ direction) => () => this.goToNext(this.timeline.eventStops, direction);
    const byStep = (/** @type {number} */ direction) => () => this.goToNext(this.timeline.stepStops, direction);
    /** While a question is asked, an arrow chooses among its answers. @type {(direction: number, move: typeof byLine) => () => void} */
    const arrow = (direction, move) => () => (this.question && document.activeElement !== slider ? chooseNext(direction) : move(direction)());
    listenTo([
      { button: "event-back", keys: ["Shift+ArrowLeft"], act: byEvent(-1) },
      { button: "event-forward", keys: ["Shift+ArrowRight"], act: byEvent(1) },
      { button: "step-back", keys: ["Shift+ArrowUp"], act: byStep(-1) },
      { button: "step-forward", keys: ["Shift+ArrowDown"], act: byStep(1) },
      { button: "line-back", keys: [], act: byLine(-1) },
      { button: "line-forward", keys: [], act: byLine(1) },
      { keys: ["ArrowLeft"], act: arrow(-1, byLine) },
      { keys: ["ArrowRight"], act: arrow(1, byLine) },
      { keys: ["ArrowUp"], act: arrow(-1, byStep) },
      { keys: ["ArrowDown"], act: arrow(1, byStep) },
      { button: "play", keys: [" ", "k"], act: () => this.togglePlay(), isToggle: true },
      { button: "quiz-toggle", keys: ["q", "Q"], act: () => this.toggleQuiz(), isToggle: true },
      { button: "quiz-again", keys: [], act: startAgain },
      { button: "departure-go", keys: [], act: () => this.go(this.data?.departure?.position ?? 0) },
      { keys: ["Home"], act: () => this.go(0) },
      { keys: ["End"], act: () => this.go(this.end) },
      { keys: ["+", "="], act: () => changeSpeed(1) },
      { keys: ["-"], act: () => changeSpeed(-1) },
    ]);
    slider.addEventListener("input", () => this.go(Number(slider.value)));
    searchMenu.addEventListener("change", () => this.go(Number(searchMenu.value)));

    picture.addEventListener("click", (click) => {
      const clicked = this.data?.nodes[stage.nodeAt(pointAt(click))];
      if (clicked && click.detail < 2 && this.question?.part === "node") this.answer(clicked[0]);
    });
    picture.addEventListener("pointermove", (move) => {
      const node = stage.nodeAt(pointAt(move));
      const known = stage.state?.reached.get(node);
      const search = this.data?.searchClasses.length ? ` in search ${known?.search}` : "";
      showText("pointed", known && `${this.data?.nodes[node][0]} has distance ${known.dist}${search}`);
    });
    picture.addEventListener("pointerleave", () => showText("pointed", ""));
  }
}
