"""A plain search of a maze file that prints what `export --format jsonl` prints."""

import json
import sys
from collections import deque
from pathlib import Path

Cell = tuple[int, int]
MOVES = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def say(**members: object) -> None:
    print(json.dumps(members, separators=(",", ":")))


def search(rows: list[str], start: Cell) -> dict[Cell, Cell]:
    parents, queue = {start: start}, deque([(start, 0)])
    say(event="enqueue", node=start, dist=0)
    while queue:
        at, dist = queue.popleft()
        say(event="dequeue", node=at, dist=dist)
        origin = {"from": at}
        for down, right in MOVES:
            node = row, col = at[0] + down, at[1] + right
            if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
                say(event="skip", node=node, **origin, reason="out_of_bounds")
            elif rows[row][col] == "#":
                say(event="skip", node=node, **origin, reason="wall")
            elif node in parents:
                say(event="skip", node=node, **origin, reason="already_visited")
            else:
                parents[node] = at
                queue.append((node, dist + 1))
                say(event="enqueue", node=node, **origin, dist=dist + 1)
    return parents


def main(text: str) -> None:
    rows = text.replace("S", ".").replace("G", ".").split()
    start, goal = (divmod(text.index(marker), len(rows[0]) + 1) for marker in "SG")
    space = {"kind": "grid", "rows": rows}
    rules = {"moves": MOVES, "order": "listed", "stop": "never", "mark": "enqueue"}
    say(format="bfs-trace", version=1, space=space, rules=rules, starts=[start], goals=[goal])
    parents, path = search(rows, start), [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    counts = {"reached": len(parents), "dequeued": len(parents)}
    say(result={"goal": goal, "moves": len(path) - 1, "path": path[::-1], **counts, "ended": "exhausted"})


main(Path(sys.argv[1]).read_text())
