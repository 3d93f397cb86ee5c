// The plan's ground: a grid in metres, the furniture, the covered area and the sensor.

import { svg } from "./dom.js";
import { label, path } from "./marks.js";

export const floorLayer = {
  keys: [],
  draw: (screen, { plan }) => [
    plan.xs.map((x) => column(screen, screen.pixel([x, 0])[0], x)),
    plan.ys.map((y) => row(screen, screen.pixel([0, y])[1], y)),
    plan.furniture &&
      svg("image", { href: `data:image/png;base64,${plan.furniture}`, width: "100%", height: "100%" }),
    ["bodies", "heads"].map((area) => path(area, plan[area].map((each) => screen.path(each, true)).join(""))),
    sensor(screen, screen.pixel([0, 0])),
  ],
};

const column = (screen, x, metres) => [
  path("grid", `M${x} 0V${screen.height}`),
  svg("text", { class: "tick", x: x + 4, y: screen.height - 5 }, `${metres} m`),
];

const row = (screen, y, metres) => [
  path("grid", `M0 ${y}H${screen.width}`),
  svg("text", { class: "tick", x: 5, y: y - 4 }, `${metres} m`),
];

const sensor = (screen, [x, y]) =>
  svg("g", { class: "ignore" }, path("sensor", `M${x - 9} ${y - 2}h18v6h-18z`), label(screen, [x + 36, y], "sensor", 5));
