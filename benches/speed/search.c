/* A plain search of a maze file. Built with -DTRACE, it prints what `export --format jsonl` prints. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef TRACE
#define SAY(...) printf(__VA_ARGS__)
#else
#define SAY(...) ((void)0)
#endif
#define SKIP(reason) \
    SAY("{\"event\":\"skip\",\"node\":[%d,%d],\"from\":[%d,%d],\"reason\":\"" reason "\"}\n", nr, nc, r, c)

static const int DOWN[4] = {1, -1, 0, 0}, RIGHT[4] = {0, 0, 1, -1};

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    fseek(file, 0, SEEK_END);
    int size = (int)ftell(file);
    rewind(file);
    char *maze = calloc(size + 1, 1);
    if (fread(maze, 1, size, file) != (size_t)size) return 2;

    /* A cell is known by its place in the file, so a row is one longer than the maze is wide. */
    int cols = (int)strcspn(maze, "\n"), stride = cols + 1, rows = size / stride;
    int start = (int)strcspn(maze, "S"), goal = (int)strcspn(maze, "G");
    int *queue = malloc(size * sizeof *queue), *dist = malloc(size * sizeof *dist);
    int *parent = malloc(size * sizeof *parent), head = 0, tail = 0;
    memset(dist, -1, size * sizeof *dist);
    maze[start] = maze[goal] = '.';

    SAY("{\"format\":\"bfs-trace\",\"version\":1,\"space\":{\"kind\":\"grid\",\"rows\":[");
    for (int r = 0; r < rows; r++) SAY("%s\"%.*s\"", r ? "," : "", cols, maze + r * stride);
    SAY("]},\"rules\":{\"moves\":[[1,0],[-1,0],[0,1],[0,-1]],\"order\":\"listed\",\"stop\":\"never\",");
    SAY("\"mark\":\"enqueue\"},\"starts\":[[%d,%d]],", start / stride, start % stride);
    SAY("\"goals\":[[%d,%d]]}\n", goal / stride, goal % stride);
    SAY("{\"event\":\"enqueue\",\"node\":[%d,%d],\"dist\":0}\n", start / stride, start % stride);

    queue[tail++] = start;
    dist[start] = 0;
    while (head < tail) {
        int at = queue[head++], r = at / stride, c = at % stride;
        SAY("{\"event\":\"dequeue\",\"node\":[%d,%d],\"dist\":%d}\n", r, c, dist[at]);
        for (int k = 0; k < 4; k++) {
            int nr = r + DOWN[k], nc = c + RIGHT[k], next = nr * stride + nc;
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) SKIP("out_of_bounds");
            else if (maze[next] == '#') SKIP("wall");
            else if (dist[next] >= 0) SKIP("already_visited");
            else {
                dist[next] = dist[at] + 1;
                parent[next] = at;
                queue[tail++] = next;
                SAY("{\"event\":\"enqueue\",\"node\":[%d,%d],\"from\":[%d,%d],\"dist\":%d}\n", nr, nc, r, c,
                    dist[next]);
            }
        }
    }

    int moves = dist[goal], *path = queue;
    for (int i = moves, at = goal; i >= 0; i--, at = parent[at]) path[i] = at;
    SAY("{\"result\":{\"goal\":[%d,%d],\"moves\":%d,\"path\":[", goal / stride, goal % stride, moves);
    for (int i = 0; i <= moves; i++) SAY("%s[%d,%d]", i ? "," : "", path[i] / stride, path[i] % stride);
    SAY("],\"reached\":%d,\"dequeued\":%d,\"ended\":\"exhausted\"}}\n", tail, head);
#ifndef TRACE
    printf("{\"moves\":%d,\"reached\":%d}\n", moves, tail);
#endif
    return 0;
}
