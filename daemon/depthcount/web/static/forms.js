// Redraws a form without taking the user's place in it, or what they have typed.

import { fill } from "./dom.js";

const CONTROLS = "input, select, button";

export function redraw(form, ...children) {
  const focused = document.activeElement;
  const index = [...form.querySelectorAll(CONTROLS)].indexOf(focused);
  if (index >= 0 && isBeingTypedIn(focused)) return;
  fill(form, children).querySelectorAll(CONTROLS)[index]?.focus({ preventScroll: true });
}

const isBeingTypedIn = (control) =>
  control.matches("input:not([type=checkbox])") && control.value !== control.defaultValue;
