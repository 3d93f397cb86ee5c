// Draws a new place, with one drag or corner by corner.

import { svg } from "./dom.js";
import { add } from "./edits.js";
import { path, spot } from "./marks.js";
import { newLine, polygon, rectangle } from "./shapes.js";
import { store, update } from "./store.js";
import { complain } from "./toast.js";
import { distance } from "./vectors.js";

const SNAP = 14; // pixels within which a tap hits a corner

export const sketchLayer = {
  keys: ["sketch", "cursor"],
  draw: (screen, { tool, sketch, cursor }) =>
    svg(
      "g",
      { class: `sketch ${tool}` },
      path("outline", screen.path(cursor ? [...sketch, cursor] : sketch, tool !== "lines")),
      sketch.map((corner) => spot("handle", screen.pixel(corner), 5)),
    ),
};

export const takeTool = (tool) => update({ tool, sketch: [], cursor: null, selected: null });

export const canFinish = ({ tool, sketch }) => sketch.length >= (tool === "lines" ? 2 : 3);

export function finish() {
  if (!canFinish(store)) return;
  const { tool, sketch } = store;
  takeTool("select");
  add(tool, tool === "lines" ? newLine(...sketch) : polygon(sketch));
}

/** The gesture that starts at this pixel. */
export function sketchFrom(screen, pixel) {
  const start = screen.floor(pixel);
  if (!start) return complain("There is no floor there. Draw lower in the picture, or on the plan.");
  const before = store.sketch;
  if (before.length) return { drop: () => tap(screen, pixel), tap: () => tap(screen, pixel) };
  return {
    drag: (to) => update({ sketch: store.tool === "lines" ? [start, to] : rectangle(start, to) }),
    drop: finish,
    tap: () => tap(screen, pixel),
    cancel: () => update({ sketch: before }),
  };
}

function tap(screen, pixel) {
  const { sketch, tool } = store;
  const isHit = (corner) => corner && distance(screen.pixel(corner) ?? [Infinity, 0], pixel) < SNAP;
  if (isHit(sketch[0]) || isHit(sketch.at(-1))) return finish();
  update({ sketch: [...sketch, screen.floor(pixel)] });
  if (tool === "lines") finish();
}
