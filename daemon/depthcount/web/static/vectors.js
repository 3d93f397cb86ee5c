// Arithmetic on arrays of coordinates.

export const plus = (a, b) => a.map((value, axis) => value + b[axis]);
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const times = (a, factor) => a.map((value) => value * factor);
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const between = (a, b, share = 0.5) => plus(a, times(minus(b, a), share));
export const mean = (points) => times(points.reduce(plus), 1 / points.length);
