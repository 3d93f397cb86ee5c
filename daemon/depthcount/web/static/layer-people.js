// People, with their heights and the tracks that they left on the floor.

import { svg } from "./dom.js";
import { label, path, spot } from "./marks.js";

export const peopleLayer = {
  keys: ["people"],
  draw: (screen, { people }) => people.map((person) => drawn(screen, person)),
};

function drawn(screen, { at, height, trail }) {
  const top = [...at, height];
  const head = screen.pixel(top);
  return svg(
    "g",
    { class: "person" },
    path("trail", screen.path(trail)),
    path("plumb", screen.path([top, at])),
    spot("head", head, 5),
    label(screen, head ?? screen.foot([top, at]), `${height.toFixed(2)} m`, -12),
  );
}
