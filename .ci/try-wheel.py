#!/usr/bin/env python3
"""Installs a wheel in a new environment, and uses it from an empty folder with no Rust on the PATH.

It is in Python so that it runs on every system that gets a wheel.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

# It takes the newest node, and so finds E at 3 where the shortest way has 2 moves.
WRONG_SEARCH = """\
graph = {"A": "BC", "B": "E", "C": "D", "D": "E", "E": ""}
queue, dist = ["A"], {"A": 0}
while queue:
    node = queue.pop()
    for near in graph[node]:
        if near not in dist:
            dist[near] = dist[node] + 1
            queue.append(near)
print(dist["E"])
"""


def try_wheel(wheel: Path, scratch: Path) -> None:
    home, folder = scratch / "environment", scratch / "work"
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    venv.create(home, with_pip=True)
    folder.mkdir()
    variables = {name: value for name, value in os.environ.items() if name != "PYTHON"}

    def expect(command: str, status: int, words: str, path: Path = scripts) -> None:
        program, *arguments = command.split()
        done = subprocess.run(
            [str(scripts / program), *arguments],
            cwd=folder,
            env={**variables, "PATH": str(path)},
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != status or words not in done.stdout:
            sys.exit(f"`{command}` should give {status} and say {words!r}:\n{done.stdout}{done.stderr}")
        print(f"ok: {command}")

    (folder / wheel.name).write_bytes(wheel.read_bytes())
    expect(f"python -m pip install --no-index {wheel.name}", 0, "Successfully installed")
    expect("bfs-trace table --example maze", 0, "51 events")
    expect("bfs-trace compare", 0, "All agree")
    (folder / "search.py").write_text(WRONG_SEARCH)
    expect("bfs-trace run search.py --expect 2", 1, "invalid (stack)")
    # pipx and uv put no Python on the PATH.
    expect("bfs-trace run search.py --expect 2", 1, "invalid (stack)", path=folder)
    [notices] = home.rglob("bfs_trace-*.dist-info/licenses/**/third-party-notices.txt")
    expect("bfs-trace notices", 0, notices.read_text(encoding="utf-8"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        try_wheel(parser.parse_args().wheel, Path(scratch))
