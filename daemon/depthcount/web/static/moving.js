// Selects a place, moves it or a corner, and adds and removes corners.

import { isSame, patchFor, settingsOf } from "./places.js";
import { change } from "./requests.js";
import { cornersOf, withCorners } from "./shapes.js";
import { store, update } from "./store.js";
import { minus, plus } from "./vectors.js";

const DOUBLE_TAP = 400; // ms
let lastTap = {};

/** The gesture that starts on this element. */
export function moveFrom(screen, pixel, event) {
  const { kind, name } = event.target.closest(".place")?.dataset ?? {};
  if (!kind) return { tap: () => update({ selected: null }) };
  const place = { kind, name };
  const select = () => update({ selected: place });
  const isHeld = isSame(place, store.selected);
  // The finger may only be scrolling past.
  if (event.pointerType === "touch" && !isHeld) return { tap: select };
  const shape = (isHeld && store.moved) || settingsOf(store.config, place);
  const handle = event.target.closest("[data-role]")?.dataset ?? {};
  const start = screen.floor(pixel);
  return {
    drag: (to) => update({ selected: place, moved: dragged(shape, handle, start ?? to, to) }),
    drop: () => save(place, store.moved),
    tap: () => (handle.role === "corner" ? tapCorner(place, shape, +handle.index, event) : select()),
    cancel: () => update({ moved: null }),
  };
}

function dragged(shape, { role, index }, start, to) {
  const corners = cornersOf(shape);
  const shifted = (corner) => plus(corner, minus(to, start));
  if (role === "corner") return withCorners(shape, corners.with(+index, shifted(corners[index])));
  if (role === "between") return withCorners(shape, corners.toSpliced(+index, 0, to));
  return withCorners(shape, corners.map(shifted));
}

function tapCorner(place, shape, index, { timeStamp }) {
  const isSecond = lastTap.index === index && timeStamp - lastTap.timeStamp < DOUBLE_TAP;
  lastTap = isSecond ? {} : { index, timeStamp };
  const corners = cornersOf(shape);
  if (isSecond && corners.length > 3) save(place, withCorners(shape, corners.toSpliced(index, 1)));
}

async function save(place, shape) {
  if (shape) await change(patchFor(place, shape));
  if (store.moved === shape) update({ moved: null });
}
