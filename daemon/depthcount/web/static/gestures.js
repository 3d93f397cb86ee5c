// Turns a mouse or a finger on a view into taps and drags.

import { moveFrom } from "./moving.js";
import { sketchFrom } from "./sketching.js";
import { store, update } from "./store.js";
import { distance } from "./vectors.js";

const WOBBLE = 6; // pixels that a tap may move

/** A gesture may have `drag(floorPoint)`, `drop()`, `tap()` and `cancel()`. */
export function listenForGestures(view) {
  let press = null;
  const on = (type, act) =>
    view.element.addEventListener(type, (event) => event.isPrimary && act(event, view.pixelOf(event)));

  on("pointerdown", (event, pixel) => {
    if (event.button || !view.screen) return;
    const start = store.tool === "select" ? moveFrom : sketchFrom;
    press = { pixel, gesture: start(view.screen, pixel, event) ?? {}, hasMoved: false };
    view.element.setPointerCapture(event.pointerId);
  });
  on("pointermove", (_, pixel) => {
    const point = view.screen?.floor(pixel);
    if (!press) return update({ cursor: store.sketch.length ? point : null });
    press.hasMoved ||= distance(pixel, press.pixel) > WOBBLE;
    if (press.hasMoved && point) press.gesture.drag?.(point);
  });
  on("pointerup", () => end(press?.hasMoved ? "drop" : "tap"));
  on("pointercancel", () => end("cancel"));
  addEventListener("keydown", ({ key }) => key === "Escape" && end("cancel"));

  function end(outcome) {
    const gesture = press?.gesture;
    press = null;
    gesture?.[outcome]?.();
  }
}
