// The player's quiz: it asks about the next event, and plays it once the answer is in.

/**
 * @typedef {object} QuizWords The last six say why a node is the wrong answer, after its name.
 * @property {string} node
 * @property {string} restart
 * @property {string} distance `{}` stands for the node.
 * @property {string[]} fates
 * @property {string} right
 * @property {string} wrong
 * @property {string[]} phrases Each may have holes for an event's node and for the one that it comes from.
 * @property {string[]} behind By the number of others ahead in the queue.
 * @property {string} older
 * @property {string} left
 * @property {string} unseen
 * @property {string} closed
 * @property {string} later
 * @typedef {{part: "node" | "fate" | "distance", text: string, choices: string[], right: string, why: (given: string) => string}} Question
 */

const MOST_CHOICES = 12;

const HOLES = ["\u0001", "\u0002"];

/**
 * Whether the quiz asks about an event: any but the first starts, a dropped repeat, and an unnamed neighbour.
 * @param {Data} data
 * @param {number} index
 */
function hasQuestion({ events, before }, index) {
  const [kind, , , , , , from, question] = events[index];
  if (kind !== "enqueue" || from !== null) return kind === "dequeue" || question !== 0;
  // A later start follows a dequeue or a neighbour, and a first one follows only other starts.
  return index === 0 ? before.hasDequeued : events[index - 1][0] !== "enqueue" || events[index - 1][6] !== null;
}

/** Whether the quiz asks for the distance that an event gives, after its fate. @param {Told} event */
const asksDistance = (event) => event[9] !== 0;

/** One quiz, with one score, goes through all the searches of a page. */
class Quiz {
  /** What was said of the latest answer. */
  verdict = "";
  /** Whether the next event's fate has been asked, which leaves its distance. */
  isAtDistance = false;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    /** The positions at which it rests: for each event that it asks about, that of the event before. */
    this.stops = timeline.eventStops.flatMap((stop, index) => {
      const [part, count] = timeline.stateAt(stop);
      return hasQuestion(timeline.parts[part], count - 1) ? [timeline.eventStops[index - 1] ?? 0] : [];
    });
    const events = timeline.parts.flatMap((data) => data.events);
    this.questionCount = this.stops.length + events.filter(asksDistance).length;
    const searches = timeline.parts.map((data) => [data.about, data.warning, data.back, data.front, data.events.map((event) => event.slice(0, 3))]);
    this.key = `quiz ${fingerprint(String(searches))}`;
    /** @type {Record<string, boolean>} Whether the first answer to each question was right. */
    this.answers = kept.get(this.key) ?? {};
  }

  /**
   * The quiz rests only before a question. This finds the next one in the direction of a move.
   * @param {number} wanted
   * @param {number} from
   */
  stopNear(wanted, from) {
    const behind = wanted < from ? this.stops.findLast((stop) => stop <= wanted) : undefined;
    return behind ?? this.stops.find((stop) => stop >= wanted) ?? this.timeline.end;
  }

  /** Drops what belongs to the question on show, before a move to another. */
  leaveQuestion() {
    [this.verdict, this.isAtDistance] = ["", false];
  }

  /**
   * @param {Data} data
   * @param {State} state The state before the event.
   * @param {number} index
   * @returns {Question}
   */
  question(data, state, index) {
    const { nodes, events, quiz: words } = data;
    const [kind, node, dist, , , , from, question, whyFate, whyDistance] = events[index];
    const name = nodes[node][0];
    if (from === null) {
      const coming = () => events.slice(index, index + 100).flatMap(([other, later]) => (other === "enqueue" ? [later] : []));
      const offered = [...new Set([node, ...(kind === "dequeue" ? state.queue : [...state.reached.keys()].slice(-2).concat(coming()))])];
      const choices = offered.slice(0, MOST_CHOICES).map((it) => nodes[it][0]);
      choices.sort(new Intl.Collator("en", { numeric: true }).compare);
      const why = (/** @type {string} */ given) => `${given} ${this.whyNot(given, data, index, state)}. It is ${name}.`;
      return { part: "node", text: kind === "dequeue" ? words.node : words.restart, choices, right: name, why };
    }
    const phrase = (/** @type {number} */ place) => words.phrases[place].split(HOLES[0]).join(name).split(HOLES[1]).join(nodes[from][0]);
    if (!this.isAtDistance) return { part: "fate", text: phrase(question), choices: words.fates, right: kind, why: () => phrase(whyFate) };
    // Fives, so that the place of the right number among them tells nothing.
    const least = (dist ?? 0) - ((dist ?? 0) % 5);
    const choices = [0, 1, 2, 3, 4].map((more) => String(least + more));
    return { part: "distance", text: words.distance.replace("{}", () => name), choices, right: String(dist), why: () => phrase(whyDistance) };
  }

  /**
   * Why a node is not the next to leave the queue, or to start from.
   * @param {string} given
   * @param {Data} data
   * @param {number} index
   * @param {State} state
   */
  whyNot(given, data, index, state) {
    const { nodes, events, takesNewest, seen, quiz: words } = data;
    const [kind] = events[index];
    if (seen && kind !== "dequeue") return words.later;
    const node = nodes.findIndex(([name]) => name === given);
    const ahead = state.queue.indexOf(node);
    if (ahead >= 0) return takesNewest || seen?.[index][0] ? words.older : words.behind[ahead];
    if (state.reached.has(node)) return words.left;
    if (kind === "dequeue") return words.unseen;
    return events.some(([other, later]) => later === node && other === "enqueue") ? words.later : words.closed;
  }

  /**
   * Scores an answer, if it is the first to its question, and says whether the event may now be played.
   * @param {number} position
   * @param {Question} question
   * @param {string} given
   */
  answer(position, question, given) {
    const [part, index] = this.timeline.coming(position);
    const { events, quiz: words } = this.timeline.parts[part];
    const [isRight, id] = [given === question.right, `${part} ${index} ${question.part}`];
    const again = id in this.answers ? " (Only your first answer counts.)" : "";
    this.answers[id] ??= isRight;
    kept.set(this.key, this.answers);
    this.verdict = (isRight ? `✓ ${words.right}` : `✕ ${words.wrong} ${question.why(given)}`) + again;
    this.isAtDistance = question.part === "fate" && asksDistance(events[index]);
    return !this.isAtDistance;
  }

  forget() {
    this.answers = {};
    kept.set(this.key, this.answers);
  }

  get score() {
    const marks = Object.values(this.answers);
    return `${marks.filter(Boolean).length} of ${marks.length}`;
  }

  get ending() {
    const left = this.questionCount - Object.keys(this.answers).length;
    const unanswered = left > 0 ? ` Not answered: ${left} of ${this.questionCount}.` : "";
    return `The quiz is over. Final score: ${this.score}.${unanswered}`;
  }

  /**
   * @param {Question | undefined} question There is none at the end.
   * @param {(given: string) => void} give
   */
  draw(question, give) {
    const hadFocus = element("asking").contains(document.activeElement);
    // The second click of a double-click would answer the next question.
    const button = (/** @type {string} */ choice) => make("button", { onclick: (click) => click.detail < 2 && give(choice) }, choice);
    showText("verdict", this.verdict);
    element("verdict").classList.toggle("is-wrong", this.verdict.startsWith("✕"));
    showText("question", question?.text ?? this.ending);
    element("choices").replaceChildren(...(question?.choices ?? []).map(button));
    element("score").textContent = `Score: ${this.score}`;
    if (hadFocus) focusChoice(0);
  }
}

/** Moves the focus to an answer, counting round from the last to the first. With no answers, it goes to the final score. @param {number} index */
function focusChoice(index) {
  const choices = [...element("choices").querySelectorAll("button")];
  (choices.at(index % choices.length) ?? element("question")).focus({ preventScroll: true });
}

/** Moves the focus to the next answer in a direction, or to the nearest end if it is on none. @param {number} direction 1 or -1. */
function chooseNext(direction) {
  const index = [...element("choices").children].findIndex((choice) => choice === document.activeElement);
  focusChoice(index < 0 ? Math.min(direction, 0) : index + direction);
}

/** Takes away any notice, and scrolls the page if the picture, the answers or what is said of them is out of view. */
function uncoverQuiz() {
  notify("");
  for (const id of ["queue", "asking", "frame"]) element(id).scrollIntoView({ block: "nearest" });
}

// Enter repeats while it is held, and would go on to answer the questions that follow.
element("watch").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target instanceof Element && event.target.closest("#asking, #quiz-toggle, #play")) event.preventDefault();
});
