// What Undo and Redo walk along. The browser's history cannot serve: Chromium keeps only 50 entries of it.

/** @typedef {{setup: Setup, place: string}} Visit A setup that was on show, and where the player stood in it. */

/** A tab may store about five million characters, and what the user has typed must find room too. */
const LONGEST_KEPT = 1_000_000;

/**
 * Keeps a value through a reload, where it is too large to be stored at each change.
 * @param {string} key
 * @param {() => unknown} value
 */
function keepOnLeaving(key, value) {
  const keep = () => {
    const latest = value();
    kept.set(key, JSON.stringify(latest).length <= LONGEST_KEPT ? latest : null);
  };
  addEventListener("pagehide", keep);
  // A phone may drop a tab in the background, and never tell it.
  document.addEventListener("visibilitychange", keep);
}

class Trail {
  /** @param {Visit} first */
  constructor(first) {
    this.visits = [first];
    this.index = 0;
  }

  /** The trail from before a reload, if it led here, and otherwise a new one. @param {Visit} here */
  static resumedAt(here) {
    const trail = new Trail(here);
    /** @type {ReturnType<Trail["packed"]> | null} */
    const saved = kept.get("trail");
    if (!saved) return trail;
    const visits = saved.visits.map(({ numbers, place }) => ({ setup: numbers.map((number) => saved.pairs[number]), place }));
    if (!isSameSetup(visits[saved.index].setup, here.setup)) return trail;
    Object.assign(trail, { visits, index: saved.index });
    trail.here.place = here.place;
    return trail;
  }

  /** Each name and value is written once, however many visits have it. */
  packed() {
    const pairs = [...new Set(this.visits.flatMap(({ setup }) => setup))];
    const numberOf = new Map(pairs.map((pair, number) => [pair, number]));
    const visits = this.visits.map(({ setup, place }) => ({ numbers: setup.map((pair) => numberOf.get(pair) ?? 0), place }));
    return { pairs, visits, index: this.index };
  }

  get here() {
    return this.visits[this.index];
  }

  /** @param {number} direction -1 for back, or 1. */
  has(direction) {
    return this.index + direction in this.visits;
  }

  /** Goes on to a new visit. What could have been redone is forgotten. @param {Visit} visit */
  add({ setup, place }) {
    // A long text is held once, and not once for each edit.
    const shared = setup.map((pair) => this.here.setup.find(([name, value]) => name === pair[0] && value === pair[1]) ?? pair);
    this.index += 1;
    this.visits.splice(this.index, Infinity, { setup: shared, place });
  }

  /** Puts a visit in the place of this one. @param {Visit} visit */
  replace(visit) {
    this.add(visit);
    this.index -= 1;
    this.visits.splice(this.index, 1);
  }

  /** Follows the address. Back and Forward lead to a visit next to this one; any other address is an edit. @param {Visit} visit */
  follow(visit) {
    const direction = [0, -1, 1].find((it) => this.has(it) && isSameSetup(this.visits[this.index + it].setup, visit.setup));
    if (direction === undefined) return this.add(visit);
    this.index += direction;
    this.here.place = visit.place;
  }
}
