// The number of people in view, and the list of places with their counts.

import { fill, find, html } from "./dom.js";
import { addRoom } from "./edits.js";
import { redraw } from "./forms.js";
import { classesOf, countText, isSame, placesOf } from "./places.js";
import { takeTool } from "./sketching.js";
import { update, watch } from "./store.js";

const rows = () => [...find("#places").querySelectorAll("button")];

export function startCounts() {
  find("#add-room").addEventListener("click", addRoom);
  watch(["state"], showPeople);
  watch(["config"], showPlaces);
  watch(["config", "state", "selected", "poor_lines"], showCounts);
}

function showPeople({ state: { people = null } }) {
  fill(find("#people"), people ?? "–");
  fill(find("#people-word"), { null: "unknown", 1: "person" }[people] ?? "people");
}

function showPlaces({ config }) {
  const places = placesOf(config);
  const none = html("p", { class: "quiet" }, "None yet. Draw a zone where people stay, or a line across a door.");
  redraw(find("#places"), places.length ? places.map(row) : none);
}

const row = (place) =>
  html(
    "button",
    { "data-kind": place.kind, "data-name": place.name, onclick: () => select(place) },
    html("i", { class: "swatch" }),
    html("span", { class: "name" }, place.name),
    html("span", { class: "count" }),
  );

/** In place, since a click is lost on a row that is replaced under it. */
function showCounts(store) {
  for (const button of rows()) {
    const place = { ...button.dataset };
    button.className = classesOf(store, place);
    button.setAttribute("aria-pressed", isSame(place, store.selected));
    fill(button.querySelector(".count"), countText(store.state, place));
  }
}

function select(place) {
  takeTool("select");
  update({ selected: place });
}
