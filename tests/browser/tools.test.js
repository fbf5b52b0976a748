// What we write for Graphviz, for a browser and for a printer, in those programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE, fileAddress, folder, hostileEdges, open, run } from "./support.js";

const laidOut = (dot) => JSON.parse(execFileSync("dot", ["-Tjson"], { input: dot, encoding: "utf8" })).objects;
const drawnByGraphviz = (dot) => laidOut(dot).flatMap((node) => node._ldraw_ ?? []).flatMap((stroke) => stroke.text ?? []);
// The box of a line of text reaches past its ink, and so into that of the next line.
const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
const pageCount = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;

test("Graphviz draws the names and the distances", () => {
  const names = [...HOSTILE.slice(0, 5), "red\\u{1b}[31m"];
  const dot = run("export --format dot", hostileEdges);
  assert.deepEqual(laidOut(dot).map((node) => node.name), names);
  assert.equal(drawnByGraphviz(dot).join(" "), `start ${names.map((name, dist) => `${name} dist ${dist}`).join(" ")}`);
  assert.deepEqual(drawnByGraphviz(run("export --format dot", "S#\n.G\n")), ["start", "(0,0)", "dist 0", "(1,0)", "dist 1", "goal", "(1,1)", "dist 2"]);
});

test("Graphviz moves no node from one step to the next", () => {
  const places = (dot) => laidOut(dot).map((node) => [node.name, node.pos, node.width, node.height]);
  for (const source of ["--example clrs-figure", "--example sedgewick-tinydg --restart", "--example maze", "--puzzle jugs=4,3"]) {
    const [first, ...later] = ["--steps 0", "--steps 3", "--steps 0.."].map((steps) => places(run(`export ${source} --format dot ${steps}`)));
    later.forEach((step) => assert.deepEqual(step, first, source));
  }
  run("export --puzzle lock=4 --steps 1..3 -o lock-{}.dot");
  const [first, last] = [1, 3].map((step) => places(readFileSync(join(folder, `lock-${step}.dot`))));
  assert.deepEqual(last, first);
});

test("no label lies over another, under a line or off the picture", async () => {
  const towns = Array.from({ length: 24 }, (_, index) => `town${Math.floor(index / 3)} town${index + 1}\ntown${index} town${(index * 7) % 25}\n`);
  const sources = [
    ["--goal town24", towns.join("")],
    ["--example sedgewick-tinydg --restart"],
    ["--example erickson --steps 1..5"],
    ["--puzzle jugs=4,3 --goal *,2"],
    ["--puzzle lock=4 --steps 1..3"],
    ["--steps 1..3", Array.from({ length: 12 }, (_, index) => `WOMW WOMW${index}\n`).join("")],
  ];
  for (const [source, input] of sources) {
    run(`export ${source} -o graph.svg`, input);
    const page = await open(fileAddress("graph.svg"));
    const { boxes, points, frame } = await page.evaluate(() => {
      const along = (path) => Array.from({ length: path.getTotalLength() / 4 }, (_, index) => path.getPointAtLength(4 * index).matrixTransform(path.getScreenCTM()));
      return {
        boxes: Array.from(document.querySelectorAll("text"), (text) => ({ ...text.getBoundingClientRect().toJSON(), words: text.textContent })),
        points: Array.from(document.querySelectorAll(".edges")).flatMap(along).map(({ x, y }) => ({ x, y })),
        frame: document.documentElement.getBoundingClientRect().toJSON(),
      };
    });
    const isCrossed = (box) => points.some(({ x, y }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
    const isHidden = (box) => box.right > frame.right || isCrossed(box) || boxes.some((other) => overlap(box, other));
    assert.ok(boxes.length > 30 && points.length > 30, source);
    assert.deepEqual(boxes.filter(isHidden).map((box) => box.words), [], source);
  }
});

test("a PDF has a page for each step, with every name as text and in one place", () => {
  run("export --steps 1..3 -o slides.pdf", "Łódź Αθήνα\nŁódź Київ\nКиїв Oslo\n");
  const read = (...options) => execFileSync("pdftotext", [...options, join(folder, "slides.pdf"), "-"], { encoding: "utf8" });
  const titles = read().split("\f").map((page) => page.match(/Step \d: dequeue [^,]*/)?.[0]);
  assert.deepEqual(titles, ["Step 1: dequeue Łódź", "Step 2: dequeue Αθήνα", "Step 3: dequeue Київ", undefined]);
  const pages = read("-bbox").split("<page").slice(1);
  const [oslo, ...others] = pages[0].match(/<word.*>Oslo</g);
  assert.deepEqual([others, pages.map((page) => page.includes(oslo))], [[], [true, true, true]]);
});

test("no text of a slide lies over another or off the slide", async () => {
  const courses = readFileSync(new URL("../suite/exports/courses.dot", import.meta.url), "utf8");
  const sources = [
    ["--example maze --mistake late-mark"],
    ["--example sedgewick-tinydg --restart --layout neutral"],
    ["--puzzle lock=4 --steps 0..4"],
    ["--stop enqueue --goal Logic --mark dequeue", courses.replace("{", '{ "Theory of Computation";')],
    ["", readFileSync(new URL("../version-3/maze.json", import.meta.url), "utf8")],
    ["--steps 0..2", Array.from({ length: 99 }, (_, index) => `${"W".repeat(70)} WOMWOMWOMW${index}\n`).join("")],
  ];
  for (const [source, input] of sources) {
    run(`export --format slides -o slides.html ${source}`.trim(), input);
    const page = await open(fileAddress("slides.html"), { viewport: { width: 960, height: 540 } });
    const slides = await page.evaluate(() =>
      Array.from(document.querySelectorAll("body > svg"), (slide) => {
        const measured = (element) => ({ ...element.getBoundingClientRect().toJSON(), words: element.textContent });
        // The picture's own labels are clipped to its window.
        const texts = Array.from(slide.querySelectorAll("text")).filter((text) => text.ownerSVGElement === slide);
        return { frame: measured(slide), boxes: texts.map(measured) };
      }),
    );
    assert.ok(slides.length > 2, source);
    for (const { frame, boxes } of slides) {
      const isOff = (box) => box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
      assert.deepEqual(boxes.filter((box) => isOff(box) || boxes.some((other) => overlap(box, other))).map((box) => box.words), [], source);
    }
  }
});

test("the arrow keys turn a web page's slides, and it prints one to a sheet", async () => {
  run("export --example maze --steps 0..3 --format slides -o slides.html");
  const page = await open(fileAddress("slides.html"));
  for (const [key, slide] of [["ArrowRight", 1], ["PageDown", 2], ["ArrowLeft", 1]]) {
    await page.keyboard.press(key);
    await page.waitForFunction((index) => Math.abs(document.querySelectorAll("body > svg")[index].getBoundingClientRect().top) < 1, slide);
  }
  assert.equal(pageCount(await page.pdf({ preferCSSPageSize: true })), 4);
});

for (const kind of ["grid", "graph"]) {
  test(`a large ${kind} exercise prints on the pages planned, on either paper`, async () => {
    run(`exercise --kind ${kind} --size large --count 5 --seed print -o ${kind}`);
    for (const name of ["sheets", "keys"]) {
      const page = await open(fileAddress(`${kind}/${name}.html`));
      const planned = await page.locator(".page").count();
      assert.ok([5, 10].includes(planned), `${name} has ${planned} pages`);
      for (const format of ["A4", "Letter"]) {
        assert.equal(pageCount(await page.pdf({ format })), planned, `${name} on ${format}`);
      }
    }
  });
}
