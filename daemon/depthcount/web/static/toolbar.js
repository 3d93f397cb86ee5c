// The tools, their hints and their keys.

import { find, findAll } from "./dom.js";
import { remove } from "./edits.js";
import { settingsOf } from "./places.js";
import { canFinish, finish, takeTool } from "./sketching.js";
import { store, watch } from "./store.js";

const HINTS = {
  select: "Pick a tool and draw on either view, or tap a place to change it.",
  selected: "Drag it or a corner. A small dot adds a corner; a double tap removes one.",
  selectedLine: "Drag it or an end. The arrow shows which way is in.",
  zones: "Drag a box on the floor, or tap each corner and then the first again.",
  lines: "Drag across the doorway on the floor, or tap both ends.",
  ignore: "Mark floor where nobody counts: drag a box, or tap each corner.",
};

export function startToolbar() {
  for (const button of findAll("[data-tool]")) {
    button.addEventListener("click", () => takeTool(button.dataset.tool));
  }
  find("#finish").addEventListener("click", finish);
  addEventListener("keydown", onKey);
  watch(["tool", "sketch", "selected", "config"], show);
}

function show({ tool, selected, config }) {
  const shape = settingsOf(config, selected);
  const held = (shape?.polygon && "selected") || (shape?.from && "selectedLine");
  for (const button of findAll("[data-tool]")) {
    button.setAttribute("aria-pressed", button.dataset.tool === tool);
  }
  find("#hint").textContent = HINTS[tool === "select" ? held || tool : tool];
  find("#finish").hidden = tool === "lines" || !canFinish(store);
  find("#views").classList.toggle("drawing", tool !== "select");
  find("#views").classList.toggle("editing", Boolean(held));
}

function onKey(event) {
  if (event.target.closest("input, select, textarea, dialog")) return;
  if (event.key === "Escape") takeTool("select");
  if (event.key === "Delete" && store.selected) remove(store.selected);
  if (event.key === "Enter" && canFinish(store)) {
    event.preventDefault(); // or it would press the tool's button again
    finish();
  }
}
