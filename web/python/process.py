"""Does what the command `python` does with its arguments, inside a Python that has already started."""

from __future__ import annotations

import atexit
import builtins
import json
import os
import py_compile
import sys
import traceback
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType

# The probe imports these in nearly every process. They are compiled once, before Python's memory is saved.
PRELOADED = "_ast_unparse ast collections dataclasses inspect linecache queue re tokenize typing"
PROBE = "bfs_trace_probe"

for _name in PRELOADED.split():
    __import__(_name)

# The compiled form of each of the probe's modules, by its file's name.
_bytecode: dict[str, bytes] = {}


def compile_probe(files_json: str) -> None:
    """Compiles the probe's modules among these files. Otherwise every process would, for most of its time."""
    source = Path("/tmp/module.py")
    for path, text in json.loads(files_json).items():
        if Path(path).parent.name == PROBE:
            source.write_bytes(text.encode())
            # Python then uses it only beside the very same source.
            py_compile.compile(str(source), invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)
            _bytecode[Path(path).name] = Path(cache_from_source(str(source))).read_bytes()


def _write_bytecode(paths: list[str]) -> None:
    for path in map(Path, paths):
        if path.parent.name == PROBE and path.name in _bytecode:
            cache = Path(cache_from_source(str(path)))
            cache.parent.mkdir(exist_ok=True)
            cache.write_bytes(_bytecode[path.name])


def run(process_json: str) -> int:
    """Runs `-c CODE ARGUMENT...` or `FILE ARGUMENT...`, and returns the exit status."""
    process = json.loads(process_json)
    _write_bytecode(process["files"])
    os.environ.update(process["variables"])
    os.makedirs(process["folder"], exist_ok=True)
    os.chdir(process["folder"])
    # As on a pipe. Pyodide would otherwise pass on each line by itself.
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)
    status = _run_main(process["arguments"])
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    return status


def _run_main(arguments: list[str]) -> int:
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    if arguments[0] == "-c":
        name, source, sys.argv = "<string>", arguments[1].encode(), ["-c", *arguments[2:]]
    else:
        name, sys.argv = arguments[0], arguments
        main.__file__, sys.path[0] = name, os.path.dirname(name)
        with open(name, "rb") as file:
            source = file.read()
    try:
        exec(compile(source, name, "exec", dont_inherit=True), vars(main))
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return (leaving.code or 0) % 256
        print(leaving.code, file=sys.stderr)
        return 1
    except BaseException as error:
        # The first frame is this function's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0
