// The positions of the player. In one of our searches each is an event; in somebody's program, a line or an event.

/**
 * @typedef {[statement: number | null, file: number, line: number, played: [part: number, count: number] | null, begins: number | null]} Moment
 *   `played` is there if it plays an event: the picture, and how many of its events have then happened. `begins` is
 *   the number of the search that it begins.
 * @typedef {Data | ProgramData} PageData
 */

class Timeline {
  /** The position of each event of each picture, after a 0 for none. @type {number[][]} */
  eventPositions;
  /** At each position, the picture and how many of its events have happened. @type {[part: number, count: number][]} */
  states = [[0, 0]];

  /** @param {PageData} page */
  constructor(page) {
    this.program = "moments" in page ? page : undefined;
    /** The data of each picture. A program may have several, or none. */
    this.parts = "moments" in page ? page.parts : [page];
    this.eventPositions = this.parts.map(() => [0]);
    /** @type {Moment[3][]} */
    const plays = "moments" in page ? page.moments.map((moment) => moment[3]) : page.events.map((_, index) => [0, index + 1]);
    for (const played of plays) {
      if (played) this.eventPositions[played[0]][played[1]] = this.states.length;
      this.states.push(played ?? this.states[this.states.length - 1]);
    }
    /** One past the last moment, which shows the result. */
    this.end = this.states.length;
    this.eventStops = this.eventPositions.flatMap((positions) => positions.slice(1)).sort((a, b) => a - b);
    this.stepStops = this.parts.flatMap((data, part) => data.rowEnds.map(([count]) => this.positionOf(part, count))).sort((a, b) => a - b);
  }

  /** @param {number} position */
  stateAt(position) {
    return this.states[Math.min(position, this.end - 1)];
  }

  /**
   * Where so many events of a picture have happened.
   * @param {number} part
   * @param {number} count
   */
  positionOf(part, count) {
    return this.eventPositions[part]?.[count] ?? this.end;
  }

  /** Whether the moment that leads to a position plays an event. @param {number} position */
  isEvent(position) {
    return position > 0 && this.positionOf(...this.stateAt(position)) === position && position < this.end;
  }

  /**
   * The next stop in a direction, or else that end of the timeline.
   * @param {number[]} stops
   * @param {number} position
   * @param {number} direction 1 or -1.
   */
  next(stops, position, direction) {
    return direction > 0 ? (stops.find((stop) => stop > position) ?? this.end) : (stops.findLast((stop) => stop < position) ?? 0);
  }

  /** The picture, and the place among its events of the first event after a position. @param {number} position */
  coming(position) {
    const stop = this.next(this.eventStops, position, 1);
    const [part, count] = this.stateAt(stop);
    return /** @type {[part: number, count: number]} */ ([part, stop < this.end ? count - 1 : count]);
  }
}
