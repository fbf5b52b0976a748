// The player's quiz: it asks about the next event, and plays it once the answer is in.

/** @typedef {{text: string, choices: string[], right: string}} Question */

const MOST_CHOICES = 12;

class Quiz {
  asked = 0;
  right = 0;
  /** What was said of the latest answer. */
  verdict = "";
  /** Whether the next event's fate has been asked, which leaves its distance. */
  isAtDistance = false;

  /**
   * The question about an event, if it has one.
   * @param {Data} data
   * @param {State} state The state before it.
   * @param {Told | undefined} event
   * @returns {Question | undefined}
   */
  question(data, state, event) {
    if (!event) return undefined;
    const [kind, node, dist, arrow] = event;
    const name = data.nodes[node][0];
    if (kind === "dequeue") {
      const waiting = [...new Set([node, ...state.queue])].slice(0, MOST_CHOICES);
      return { text: data.quiz.node, choices: waiting.map((it) => data.nodes[it][0]).sort(), right: name };
    }
    if (!arrow) return undefined;
    if (!this.isAtDistance) return { text: data.quiz.fate.replace("{}", () => name), choices: data.quiz.fates, right: kind };
    // Fives, so that the place of the right number among them tells nothing.
    const least = (dist ?? 0) - ((dist ?? 0) % 5);
    const choices = [0, 1, 2, 3, 4].map((more) => String(least + more));
    return { text: data.quiz.distance.replace("{}", () => name), choices, right: String(dist) };
  }

  /**
   * Scores an answer, and says whether the event may now be played.
   * @param {Data} data
   * @param {Question} question
   * @param {string} given
   */
  answer(data, question, given) {
    const isRight = given === question.right;
    this.asked += 1;
    this.right += Number(isRight);
    this.verdict = isRight ? `✓ ${data.quiz.right}` : `✕ ${data.quiz.wrong} (${question.right})`;
    this.isAtDistance = question.choices === data.quiz.fates && question.right === "enqueue";
    return !this.isAtDistance;
  }

  /**
   * @param {Question | undefined} question
   * @param {(given: string) => void} give
   */
  draw(question, give) {
    const hadFocus = element("choices").contains(document.activeElement);
    const buttons = (question?.choices ?? []).map((choice) => {
      const button = make("button", choice);
      button.addEventListener("click", () => give(choice));
      return button;
    });
    element("question").textContent = question?.text ?? "";
    element("choices").replaceChildren(...buttons);
    element("score").textContent = `Score: ${this.right} of ${this.asked}`;
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }
}
