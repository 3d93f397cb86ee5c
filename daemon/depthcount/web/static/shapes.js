// The shapes of places on the floor, as the settings spell them. A line's corners are its ends.

import { between, distance, dot, minus, plus, times } from "./vectors.js";

const STEP_INSIDE = 0.5; // metres
const ARROW = 0.35; // metres

export const cornersOf = (shape) => shape.polygon ?? [shape.from, shape.to];

export const polygon = (corners) => ({ polygon: corners.map(toCentimetres) });

export const rectangle = ([x, y], [otherX, otherY]) =>
  [[x, y], [otherX, y], [otherX, otherY], [x, otherY]];

/** `side` is 1 if the inside is on the left, going from `from` to `to`, and -1 if on the right. */
export function line(from, to, side) {
  const inside = plus(between(from, to), times(leftOf(from, to), side * STEP_INSIDE));
  return { from: toCentimetres(from), to: toCentimetres(to), inside: toCentimetres(inside) };
}

/** Walking away from the sensor is `in`, which suits a sensor above a room's door. */
export const newLine = (from, to) => line(from, to, -sideOf({ from, to, inside: [0, 0] }));

export const flipped = (shape) => line(shape.from, shape.to, -sideOf(shape));

export const withCorners = (shape, corners) =>
  shape.polygon ? polygon(corners) : line(...corners, sideOf(shape));

/** The shaft and the head of an arrow from a line's middle to its inner side. */
export function arrowOf(shape) {
  const [inX, inY] = times(leftOf(shape.from, shape.to), sideOf(shape) * ARROW);
  const middle = between(shape.from, shape.to);
  const at = (ahead, aside) => plus(middle, [inX * ahead - inY * aside, inY * ahead + inX * aside]);
  return [[middle, at(1, 0)], [at(0.65, 0.25), at(1, 0), at(0.65, -0.25)]];
}

const sideOf = ({ from, to, inside }) => Math.sign(dot(leftOf(from, to), minus(inside, from))) || 1;

function leftOf(from, to) {
  const [x, y] = minus(to, from);
  return times([-y, x], 1 / (distance(from, to) || 1));
}

const toCentimetres = (point) => point.map((metres) => Math.round(metres * 100) / 100);
