// Zones, lines and ignored areas, with handles on the selected one.

import { classes, svg } from "./dom.js";
import { label, path, spot } from "./marks.js";
import { classesOf, countText, isSame, placesOf, settingsOf } from "./places.js";
import { arrowOf, cornersOf } from "./shapes.js";
import { between } from "./vectors.js";

export const placesLayer = {
  keys: ["config", "state", "poor_lines", "selected", "moved"],
  draw(screen, store) {
    const places = placesOf(store.config, ["ignore", "zones", "lines"]);
    const selected = places.find((place) => isSame(place, store.selected));
    // The selected one comes last, so that nothing covers its handles.
    return [
      places.filter((place) => place !== selected).map((place) => drawn(screen, store, place, false)),
      selected && drawn(screen, store, selected, true),
    ];
  },
};

function drawn(screen, store, place, isSelected) {
  const shape = (isSelected && store.moved) || settingsOf(store.config, place);
  const corners = cornersOf(shape);
  const isArea = place.kind !== "lines";
  const outline = screen.path(corners, isArea);
  const text = `${place.name} · ${countText(store.state, place)}`;
  return svg(
    "g",
    {
      class: classes("place", classesOf(store, place), isSelected && "selected"),
      "data-kind": place.kind,
      "data-name": place.name,
    },
    path("outline", outline),
    !isArea && path("reach", outline),
    !isArea && path("arrow", arrowOf(shape).map((stroke) => screen.path(stroke)).join("")),
    label(screen, screen.foot(corners, isArea), text, 18),
    isSelected && isArea && corners.map((corner, index) =>
      handle(screen, between(corners.at(index - 1), corner), "between", index, 3.5)),
    isSelected && corners.map((corner, index) => handle(screen, corner, "corner", index, 5.5)),
  );
}

function handle(screen, point, role, index, radius) {
  const pixel = screen.pixel(point);
  const marks = [spot("reach", pixel, radius), spot(`handle ${role}`, pixel, radius)];
  return svg("g", { "data-role": role, "data-index": index }, marks);
}
