// Maps between the floor and a view's pixels, with the matrices that the daemon sends.

import { between, dot, mean } from "./vectors.js";

const FARTHEST = 30; // metres; towards the horizon a pixel stands for ever more floor
const BLEED = 0.02; // of the view; shapes are cut just outside it
// In view coordinates (u w, v w, w), the picture is where each of these products is positive.
const SIDES = [[1, 0, BLEED], [-1, 0, 1 + BLEED], [0, 1, BLEED], [0, -1, 1 + BLEED]];

export class Screen {
  constructor(projection, width, height) {
    Object.assign(this, { projection, width, height });
  }

  /** The pixel of [x, y] or [x, y, height]; null for what is out of view. */
  pixel(point) {
    const seen = this.#seen(point);
    return SIDES.every((side) => dot(side, seen) >= 0) ? this.#flattened(seen) : null;
  }

  /** The floor under a pixel; null above the horizon. */
  floor([column, row]) {
    const [x, y, w] = applied(this.projection.to_floor, [column / this.width, row / this.height, 1]);
    return Math.hypot(x, y) < w * FARTHEST ? [x / w, y / w] : null;
  }

  /** An SVG path of what shows of these points, joined. */
  path(points, closed = false) {
    const pixels = this.#visible(points, closed);
    return pixels.length ? `M${pixels.join("L")}${closed ? "Z" : ""}` : "";
  }

  /** Under the middle of what shows of them, where a label hides little; null if nothing shows. */
  foot(points, closed = false) {
    const pixels = this.#visible(points, closed);
    if (!pixels.length) return null;
    const [column, row] = mean(pixels);
    return [column, closed ? Math.max(...pixels.map((pixel) => pixel[1])) : row];
  }

  #visible(points, closed) {
    const seen = points.map((point) => this.#seen(point));
    const inside = SIDES.reduce((rest, side) => cut(rest, side, closed), seen);
    return inside.map((point) => this.#flattened(point));
  }

  #seen([x, y, height = 0]) {
    return applied(this.projection.to_view, [x, y, height, 1]);
  }

  #flattened([u, v, w]) {
    return [(u / w) * this.width, (v / w) * this.height];
  }
}

const applied = (matrix, vector) => matrix.map((row) => dot(row, vector));

/** One step of Sutherland and Hodgman's clipping. It also drops what is behind the lens. */
function cut(points, side, closed) {
  return points.flatMap((point, index) => {
    const before = index || closed ? points.at(index - 1) : point;
    const [was, is] = [dot(side, before), dot(side, point)];
    const crossing = was < 0 !== is < 0 ? [between(before, point, was / (was - is))] : [];
    return is < 0 ? crossing : [...crossing, point];
  });
}
