// What we write for Graphviz, for a browser and for a printer, in those programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { HOSTILE, fileAddress, hostileEdges, open, run } from "./support.js";

function drawnByGraphviz(dot) {
  const { objects } = JSON.parse(execFileSync("dot", ["-Tjson"], { input: dot, encoding: "utf8" }));
  return objects.flatMap((node) => node._ldraw_ ?? []).flatMap((stroke) => stroke.text ?? []);
}

test("Graphviz draws the names and the distances", () => {
  const names = [...HOSTILE.slice(0, 5), "red\\u{1b}[31m"];
  assert.deepEqual(drawnByGraphviz(run("export --format dot", hostileEdges)), names.flatMap((name, dist) => [name, `dist ${dist}`]));
  assert.deepEqual(drawnByGraphviz(run("export --format dot", "S#\n.G\n")), ["(0,0)", "dist 0", "(1,0)", "dist 1", "(1,1)", "dist 2"]);
});

test("no label lies over another among 25 vertices", async () => {
  const edges = Array.from({ length: 24 }, (_, index) => `town${Math.floor(index / 3)} town${index + 1}\ntown${index} town${(index * 7) % 25}\n`);
  run("export --goal town24 -o graph.svg", edges.join(""));
  const page = await open(fileAddress("graph.svg"));
  const boxes = await page.evaluate(() => Array.from(document.querySelectorAll("text"), (text) => text.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(boxes.length > 50);
  assert.deepEqual(boxes.filter((a) => boxes.some((b) => overlap(a, b))), []);
});

for (const kind of ["grid", "graph"]) {
  test(`a large ${kind} exercise prints one student to a sheet`, async () => {
    run(`exercise --kind ${kind} --size large --count 5 --seed print -o ${kind}`);
    for (const name of ["sheets", "keys"]) {
      const page = await open(fileAddress(`${kind}/${name}.html`));
      for (const format of ["A4", "Letter"]) {
        assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 5, `${name} on ${format}`);
      }
    }
  });
}
