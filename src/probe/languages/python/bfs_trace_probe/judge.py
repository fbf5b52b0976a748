"""Does what a judge's site does: supplies imports and classes, calls the solution, and prints its result."""

from __future__ import annotations

import json
import re
import sys
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

# A later module's names hide an earlier one's, so `pow` is the built-in one and `Counter` is the real one.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins"
).split()


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


def implicit_names(text: str) -> dict[str, Any]:
    """What the site supplies, as far as this text mentions it."""
    names: dict[str, Any] = {"TreeNode": TreeNode, "ListNode": ListNode}
    for module in MODULES:
        exec(f"from {module} import *", names)
    exec("import " + ", ".join(MODULES), names)
    if "Sorted" in text:
        with suppress(ImportError):
            exec("from sortedcontainers import *", names)
    return {name: names[name] for name in re.findall(r"\w+", text) if name in names and name[0] != "_"}


class Judge:
    def __init__(self, names: dict[str, Any]) -> None:
        """`names` are the program's global variables."""
        self._names = names
        self._tree_nodes: list[Any] = []
        self._last_printed = ""
        stream: Any = sys.stdout
        self._write, stream.write = stream.write, self._note_printed

    def _note_printed(self, text: str, /) -> Any:
        count = self._write(text)
        self._last_printed = text or self._last_printed
        return count

    def evaluate(self, expression: str) -> None:
        result = eval(compile(expression.strip(), "<call>", "eval"), self._names)
        if result is not None or not self._last_printed:
            self._print(result)

    def call(self, name: str, is_method: bool, types: list[str], result: str, returns_value: bool) -> None:
        values = [json.loads(line) for line in sys.stdin.read().split("\n") if line.strip()]
        arguments = list(map(self._argument, values, types))
        function = getattr(self._names["Solution"](), name) if is_method else self._names[name]
        returned = function(*arguments)
        if result.startswith(("None", "void")) or not (result or returns_value):
            # A function that neither declares a result nor has one may answer by printing.
            if not arguments or (not result and self._last_printed):
                return
            returned, result = arguments[0], types[0]
        self._print([] if returned is None and re.search("TreeNode|ListNode", result) else returned)

    def _argument(self, value: Any, kind: str) -> Any:
        kind = re.sub(r"Optional\[|typing\.|['\"]", "", kind)
        outer, _, inner = kind.partition("[")
        if isinstance(value, list) and outer.lower() in ("list", "tuple", "set"):
            items = [self._argument(item, inner) for item in value]
            return {"list": list, "tuple": tuple, "set": set}[outer.lower()](items)
        if "TreeNode" in outer:
            if isinstance(value, list):
                return self._tree(value)
            # A statement names a node of the tree by its value.
            return next((node for node in self._tree_nodes if node.val == value), None)
        if "ListNode" in outer and isinstance(value, list):
            head = None
            for item in reversed(value):
                node = self._names.get("ListNode", ListNode)(item)
                node.next, head = head, node
            return head
        return value

    def _tree(self, level_order: list[Any]) -> Any:
        make = self._names.get("TreeNode", TreeNode)
        nodes = [None if value is None else make(value) for value in level_order]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
                self._tree_nodes.append(node)
        return nodes[0] if nodes else None

    def _print(self, result: Any) -> None:
        try:
            text = json.dumps(
                result, separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=_plain
            )
        except (TypeError, ValueError):
            text = repr(result)
        if not self._last_printed.endswith("\n") and self._last_printed:
            print()
        print(text)


def _plain(value: Any) -> Any:
    """The form in JSON of what has none of its own."""
    if type(value).__name__ == "TreeNode":
        return _level_order(value)
    if type(value).__name__ == "ListNode":
        values: dict[int, Any] = {}
        while value is not None and id(value) not in values:
            values[id(value)], value = value.val, value.next
        return list(values.values())
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (set, frozenset)):
        with suppress(TypeError):
            return sorted(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError


def _level_order(root: Any) -> list[Any]:
    values, waiting = [], deque([root])
    while waiting:
        node = waiting.popleft()
        values.append(None if node is None else node.val)
        if node is not None:
            waiting += node.left, node.right
    while values and values[-1] is None:
        values.pop()
    return values
