"""Runs the programs of searches.py on seeded random problems.

Usage: make_logs.py FOLDER PROBLEMS. It writes each problem and its logs, and lists them as JSON Lines.
"""

import json
import random
import sys
import traceback
from pathlib import Path

import searches

FOUR = [(1, 0), (-1, 0), (0, 1), (0, -1)]
STOPS = ["never", "dequeue", "before-print", "enqueue"]
PATIENCE = 150
CELL_LINES = [
    "{0[0]} {0[1]} {1}",
    "{0} {1}",
    "{0[0]},{0[1]},{1}",
    "popped: {0}, step={1}",
    "Visiting {0} at distance {1}",
    "r={0[0]} c={0[1]} dist={1}",
]
VERTEX_LINES = ["{0} {1}", "Visiting {0} at distance {1}", "pop {0} d={1}", "({0!r}, {1})"]
BARE_CELL_LINES = ["{0[0]} {0[1]}", "{0}", "{0[0]},{0[1]}", "[{0[0]}, {0[1]}]", "Exploring state: {0}"]
BARE_VERTEX_LINES = ["{0}", "visited: {0}", "dequeue: {0} []"]


def run(program, world):
    """The entries, and any traceback. A run that goes on and on is interrupted."""
    entries = []

    def say(node, dist):
        if len(entries) == PATIENCE:
            raise KeyboardInterrupt
        entries.append((node, dist))

    try:
        program(world, say)
    except (IndexError, KeyboardInterrupt):
        return entries, traceback.format_exc(limit=1)
    return entries, ""


class MazeProblem:
    wrong, lines, bare_lines = searches.ON_MAZES, CELL_LINES, BARE_CELL_LINES

    def __init__(self, dice):
        height, width = dice.sample(range(3, 8), 2)
        cells = [[dice.choice("...#") for _ in range(width)] for _ in range(height)]
        self.start, self.goal = dice.sample([(r, c) for r in range(height) for c in range(width)], 2)
        cells[self.start[0]][self.start[1]], cells[self.goal[0]][self.goal[1]] = "S", "G"
        self.rows = ["".join(row) for row in cells]
        self.text, self.options = "\n".join(self.rows), []

    def world(self, stop, dice=None):
        moves = dice.sample(FOUR, 4) if dice else FOUR
        return searches.Maze(self.rows, moves, self.start, self.goal, stop)


class NetworkProblem:
    wrong, lines, bare_lines = searches.ON_NETWORKS, VERTEX_LINES, BARE_VERTEX_LINES

    def __init__(self, dice):
        size = dice.randint(6, 14)
        names = dice.choice([list("ABCDEFGHIJKLMN"), list("abcdefghijklmn"), list(range(14))])[:size]
        self.edges = [dice.sample(names, 2) for _ in range(dice.randint(size, 2 * size))]
        self.start, self.goal = dice.sample(sorted({end for edge in self.edges for end in edge}), 2)
        self.text = "\n".join(f"{tail} {head}" for tail, head in self.edges)
        self.options = ["--as", "edges", "--start", str(self.start), "--goal", str(self.goal)]

    def world(self, stop, dice=None):
        arrange = (lambda items: dice.sample(items, len(items))) if dice else list
        return searches.Network(self.edges, arrange, self.start, self.goal, stop)


def printed(entries, error, line, dice):
    banner = dice.choice(["", "", "Breadth-first search\n\n", "=== BFS order ===\n"])
    answer = dice.choice(["", "", f"Shortest path: {dice.randint(1, 9)}\n", "Done.\n"])
    return banner + "".join(line.format(*entry) + "\n" for entry in entries) + (error or answer)


def logs(problem, dice):
    """Each log's kind, number of entries and text."""
    for program in searches.RIGHT:
        for stop in STOPS:
            entries, error = run(program, problem.world(stop, dice))
            line = dice.choice(problem.lines + problem.bare_lines)
            if not error:
                yield "right", len(entries), printed(entries, "", line, dice)
    in_python = [searches.no_bounds_test] if isinstance(problem, MazeProblem) else []
    for program in problem.wrong + in_python:
        entries, error = run(program, problem.world(dice.choice(STOPS), dice))
        name = "unchecked-bounds" if program in in_python else program.__name__.replace("_", "-")
        yield name, len(entries), printed(entries, error, dice.choice(problem.lines), dice)
    for _ in range(5):
        entries, _ = run(searches.classic, problem.world("never", dice))
        if len(entries) >= 10:
            first, second = dice.sample(range(len(entries)), 2)
            entries[first], entries[second] = entries[second], entries[first]
            yield "swapped", len(entries), printed(entries, "", dice.choice(problem.lines), dice)


def main(folder, count):
    for number in range(count):
        dice = random.Random(number)
        problem = (NetworkProblem if number % 3 == 2 else MazeProblem)(dice)
        case = {"input": f"{number}.txt", "options": problem.options, "logs": [], "runs": {}}
        (folder / case["input"]).write_text(problem.text)
        for place, (kind, entries, text) in enumerate(logs(problem, dice)):
            case["logs"].append({"file": f"{number}-{place}.log", "kind": kind, "entries": entries})
            (folder / case["logs"][-1]["file"]).write_text(text)
        for program in problem.wrong:
            entries, error = run(program, problem.world("never"))
            entries = [[node if isinstance(node, tuple) else str(node), dist] for node, dist in entries]
            name = program.__name__.replace("_", "-")
            case["runs"][name] = {"entries": entries, "crashed": "IndexError" in error}
        print(json.dumps(case))


main(Path(sys.argv[1]), int(sys.argv[2]))
