"""Right and wrong breadth-first searches, as students write them. They use nothing of bfs-trace.

Each takes a world and `say`, which it calls with a node and its distance after each pop.
"""

from collections import deque


class World:
    """`stop` is never, dequeue, before-print or enqueue: where the goal test stands."""

    def __init__(self, start, goal, stop):
        self.start, self.goal, self.stop = start, goal, stop

    def ends(self, place, node):
        return self.stop == place and node == self.goal


class Maze(World):
    def __init__(self, rows, moves, *ends):
        super().__init__(*ends)
        self.rows, self.moves = rows, moves
        self.height, self.width = len(rows), len(rows[0])

    def around(self, cell):
        return [(cell[0] + down, cell[1] + right) for down, right in self.moves]

    def is_inside(self, cell):
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def is_open(self, cell):
        return self.is_inside(cell) and self.rows[cell[0]][cell[1]] != "#"


class Network(World):
    def __init__(self, edges, arrange, *ends):
        super().__init__(*ends)
        self.edges, self.arrange, self.is_one_way = edges, arrange, False

    def around(self, vertex):
        lists = {}
        for tail, head in self.edges:
            lists.setdefault(tail, []).append(head)
            if not self.is_one_way:
                lists.setdefault(head, []).append(tail)
        return self.arrange(lists.get(vertex, []))

    def is_open(self, vertex):
        return True


def classic(world, say, is_open=None, visited=None, take=deque.popleft):
    is_open = is_open or world.is_open
    visited = {world.start} if visited is None else visited
    queue = deque([(world.start, 0)])
    while queue:
        node, dist = take(queue)
        if world.ends("before-print", node):
            return
        say(node, dist)
        if world.ends("dequeue", node):
            return
        for other in world.around(node):
            if is_open(other) and other not in visited:
                visited.add(other)
                queue.append((other, dist + 1))
                if world.ends("enqueue", other):
                    return


def marks_on_dequeue(world, say, enqueues, prints_first=False, has_guard=True):
    queue, visited = deque([(world.start, 0)]), set()
    while queue:
        node, dist = queue.popleft()
        if world.ends("before-print", node):
            return
        if prints_first:
            say(node, dist)
        if has_guard and (not world.is_open(node) or node in visited):
            continue
        visited.add(node)
        if not prints_first:
            say(node, dist)
        if world.ends("dequeue", node):
            return
        for other in world.around(node):
            if enqueues(world, other, visited):
                queue.append((other, dist + 1))
                if world.ends("enqueue", other):
                    return


def unmarked(world, node, visited):
    return world.is_open(node) and node not in visited


def every_open(world, node, visited):
    return world.is_open(node)


def everything(world, node, visited):
    return True


def guarded(enqueues, prints_first):
    return lambda world, say: marks_on_dequeue(world, say, enqueues, prints_first)


RIGHT = [classic] + [
    guarded(test, first) for test in (unmarked, every_open, everything) for first in (False, True)
]


class Marks:
    """A list of lists, indexed as Python does it."""

    def __init__(self, table, start):
        self.table = table
        self.add(start)

    def __contains__(self, cell):
        return self.table[cell[0]][cell[1]]

    def add(self, cell):
        self.table[cell[0]][cell[1]] = True


def with_bounds(maze, say, passes):
    marks = Marks([[False] * maze.width for _ in range(maze.height)], maze.start)
    classic(maze, say, lambda cell: passes(*cell) and maze.rows[cell[0]][cell[1]] != "#", marks)


def late_mark(world, say):
    marks_on_dequeue(world, say, unmarked, has_guard=False)


def never_mark(world, say):
    marks_on_dequeue(world, say, every_open, has_guard=False)


def count_dequeues(world, say):
    popped = []

    def counting(node, dist):
        say(node, len(popped))
        popped.append(node)

    classic(world, counting)


def unmarked_start(world, say):
    classic(world, say, visited=set())


def stack(world, say):
    classic(world, say, take=deque.pop)


def missing_move(maze, say):
    maze.moves = [move for move in maze.moves if move != (-1, 0)]
    classic(maze, say)


def swapped_bounds(maze, say):
    with_bounds(maze, say, lambda r, c: 0 <= r < maze.width and 0 <= c < maze.height)


def off_by_one(maze, say):
    with_bounds(maze, say, lambda r, c: 0 < r < maze.height and 0 < c < maze.width)


def negative_wrap(maze, say):
    with_bounds(maze, say, lambda r, c: r < maze.height and c < maze.width)


def no_bounds_test(maze, say):
    with_bounds(maze, say, lambda r, c: True)


def unchecked_bounds(maze, say):
    """As in a language whose arrays refuse -1."""

    def read(r, c):
        if not maze.is_inside((r, c)):
            raise IndexError("list index out of range")
        return True

    with_bounds(maze, say, read)


def aliased_rows(maze, say):
    classic(maze, say, visited=Marks([[False] * maze.width] * maze.height, maze.start))


def ignores_walls(maze, say):
    classic(maze, say, maze.is_inside)


def one_way_edges(network, say):
    network.is_one_way = True
    classic(network, say)


ANYWHERE = [late_mark, never_mark, count_dequeues, unmarked_start, stack]
ON_MAZES = [
    *ANYWHERE,
    missing_move,
    swapped_bounds,
    off_by_one,
    negative_wrap,
    unchecked_bounds,
    aliased_rows,
    ignores_walls,
]
ON_NETWORKS = [*ANYWHERE, one_way_edges]
