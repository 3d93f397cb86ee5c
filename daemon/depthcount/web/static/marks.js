// The small things that layers draw.

import { svg } from "./dom.js";

const LETTER = 7; // pixels, roughly

export const path = (name, d) => svg("path", { class: name, d });

export const spot = (name, pixel, r) => pixel && svg("circle", { class: name, cx: pixel[0], cy: pixel[1], r });

/** Centred `down` pixels below `pixel`, and moved into the view if need be. */
export function label(screen, pixel, text, down) {
  if (!pixel) return null;
  const half = (text.length * LETTER) / 2 + 4;
  const x = Math.max(half, Math.min(pixel[0], screen.width - half));
  const y = Math.max(16, Math.min(pixel[1] + down, screen.height - 8));
  return svg("text", { class: "label", x, y }, text);
}
