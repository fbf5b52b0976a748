// What is being shown. The address holds all of it, and each edit is an entry in the browser's history.

/** Browsers refuse a far longer address. The setup is then kept with the entry of the history. */
const LONGEST_ADDRESS = 400_000;
const PLACE_NAMES = ["step", "event", "moment", "end", "quiz"];
const PROBLEM_NAMES = ["text", "example", "puzzle"];

/**
 * @typedef {object} Start What the page is made with.
 * @property {Setup} setup What an address with no problem shows.
 * @property {string} place
 * @property {[group: string, entries: [name: string, title: string][]][]} examples
 * @property {[value: string, words: string][]} notations
 * @property {[value: string, words: string][]} cells
 * @property {[group: string, formats: [name: string, words: string][]][]} formats
 */

/** @type {Start} */
const start = JSON.parse(element("data").textContent ?? "");

class Session {
  view = "watch";
  /** What a click in the picture does. Each problem opens on "look", so that pointing at it changes nothing. */
  tool = "look";
  trail = new Trail({ setup: start.setup, place: start.place });
  /** Whether the next address is a new entry in the browser's history. */
  isNewEntry = false;
  /** Edits are made in turn, each on the result of the one before. @type {Promise<unknown>} */
  edits = Promise.resolve();
  /** Called when the setup or the view has changed. */
  onChange = () => {};
  remember = paced(() => this.write());

  get setup() {
    return this.trail.here.setup;
  }

  /** Where the player stands. */
  get place() {
    return this.trail.here.place;
  }

  set place(place) {
    this.trail.here.place = place;
  }

  get fitsAddress() {
    return this.setup.every(([, value]) => value.length <= LONGEST_ADDRESS) && String(new URLSearchParams(this.setup)).length <= LONGEST_ADDRESS;
  }

  get address() {
    const parts = [this.fitsAddress && String(new URLSearchParams(this.setup)), this.view !== "watch" && `view=${this.view}`, this.place];
    return `#${parts.filter(Boolean).join("&")}`;
  }

  write() {
    try {
      history[this.isNewEntry ? "pushState" : "replaceState"]({ setup: this.fitsAddress ? null : this.setup }, "", this.address);
    } catch {
      // A sandboxed frame may have no history, and a huge text no room in it. The page works without.
    }
    this.isNewEntry = false;
  }

  /** Takes the view from the address, and returns the rest of it. @returns {Visit} */
  read() {
    const pairs = [...new URLSearchParams(location.hash.slice(1))];
    const own = without(pairs, ["view", ...PLACE_NAMES]);
    this.view = valuesOf(pairs, "view")[0] ?? "watch";
    return {
      setup: history.state?.setup ?? (only(own, PROBLEM_NAMES).length ? own : [...start.setup, ...own]),
      place: pairs.length ? String(new URLSearchParams(only(pairs, PLACE_NAMES))) : start.place,
    };
  }

  /** Shows the address, and from now on follows it. */
  begin() {
    this.move(() => (this.trail = Trail.resumedAt(this.read())));
    this.write();
    keepOnLeaving("trail", () => this.trail.packed());
    addEventListener("popstate", () => {
      notify("");
      this.isNewEntry = false;
      this.move(() => this.trail.follow(this.read()));
      this.write();
    });
  }

  /** @param {string} view */
  show(view) {
    this.view = view;
    this.remember();
    this.onChange();
  }

  /** Shows the setup to which `go` moves the trail. @param {() => void} go */
  move(go) {
    const problem = only(this.setup, PROBLEM_NAMES);
    go();
    if (!isSameSetup(problem, only(this.setup, PROBLEM_NAMES))) this.tool = "look";
    /** @type {HTMLButtonElement} */ (element("undo")).disabled = !this.trail.has(-1);
    /** @type {HTMLButtonElement} */ (element("redo")).disabled = !this.trail.has(1);
    this.onChange();
  }

  /**
   * @template Result
   * @param {() => Result | Promise<Result>} act
   */
  inTurn(act) {
    const done = this.edits.then(act);
    this.edits = done.catch(() => {});
    return done;
  }

  /**
   * Has the library make an edit, and shows the result. It fails, and changes nothing, if the edit is refused.
   * @param {() => {edit: object, base?: Setup, place?: string, continues?: boolean}} describe Asked when the edit's turn
   *   has come. One that `continues` takes the place of the one before.
   * @returns {Promise<boolean>} Whether anything changed.
   */
  edit(describe) {
    return this.inTurn(async () => {
      const { edit, base = this.setup, place = this.placeAfterEdit("end"), continues } = describe();
      /** @type {{setup: Setup, notes: string[], loses: boolean}} */
      const { setup, notes, loses } = await ask(base, { edit });
      notify(notes.join("\n"), ...(loses ? [make("button", { onclick: () => this.undo() }, "Undo")] : []));
      // That view does not show the problem.
      if (this.view === "my-program") this.show("watch");
      if (isSameSetup(setup, this.setup)) return false;
      if (continues) {
        this.move(() => this.trail.replace({ setup, place }));
        this.remember();
        return true;
      }
      // Back should find the player where it was left.
      this.write();
      this.move(() => this.trail.add({ setup, place }));
      this.isNewEntry = true;
      this.write();
      return true;
    });
  }

  /** A quiz begins again on the new search. @param {string} otherwise */
  placeAfterEdit(otherwise) {
    return this.place.includes("quiz") ? "quiz" : otherwise;
  }

  /** @param {number} direction -1 to undo an edit, or 1 to redo one. */
  retrace(direction) {
    void this.inTurn(() => {
      if (!this.trail.has(direction)) return;
      notify("");
      this.move(() => (this.trail.index += direction));
      this.isNewEntry = true;
      this.remember();
    });
  }

  undo() {
    this.retrace(-1);
  }

  redo() {
    this.retrace(1);
  }
}

const session = new Session();

/** Says why an edit was refused. @param {unknown} error */
function notifyRefused(error) {
  const { message, help } = Refusal.from(error);
  notify([message, ...help].join("\n"));
}
