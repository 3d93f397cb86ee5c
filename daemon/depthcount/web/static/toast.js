// A short message at the foot of the page.

import { find } from "./dom.js";

const toast = find("#toast");
let timer;

export const inform = (text) => show(text, "good", 3000);
export const complain = (text) => show(text, "poor", 10_000);

function show(text, tone, milliseconds) {
  toast.textContent = text;
  toast.className = tone;
  toast.togglePopover(false); // Opening it anew puts it above an open dialog.
  toast.togglePopover(true);
  clearTimeout(timer);
  timer = setTimeout(() => toast.togglePopover(false), milliseconds);
}
