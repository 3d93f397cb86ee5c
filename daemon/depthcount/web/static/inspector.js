// The selected place's name, settings and actions.

import { find, html } from "./dom.js";
import { remove, rename } from "./edits.js";
import { field } from "./fields.js";
import { redraw } from "./forms.js";
import { KINDS, patchFor, settingsOf } from "./places.js";
import { change, command } from "./requests.js";
import { flipped } from "./shapes.js";
import { store, update, watch } from "./store.js";

const NAME = { key: "name", type: "string" };
const CORRECTION = { key: "correct_count", type: "integer", minimum: 0, description: "How many are in it now." };
const NOTES = {
  zones: "The delays are seconds before it counts as occupied, and as empty again.",
  lines: "Its totals belong to its name: a new name starts from zero.",
  rooms: "Doors are lines, with commas between. Put - before one whose arrow leads out.",
};

export const startInspector = () => watch(["selected", "config", "form"], show);

function show() {
  const { selected: place, config, form } = store;
  const settings = settingsOf(config, place);
  const panel = find("#inspector");
  panel.hidden = !settings;
  if (!settings) return;
  const set = (keys) => change(patchFor(place, keys)).then(showIfRefused);
  const close = html("button", { class: "link", onclick: () => update({ selected: null }) }, "Done");
  redraw(
    panel,
    html("h2", {}, KINDS[place.kind].noun, close),
    field(NAME, place.name, (name) => rename(place, name ?? "").then(show)),
    place.kind === "rooms" && field(CORRECTION, null, (people) => correct(place.name, people)),
    form?.[place.kind]?.fields.map((each) => field(each, settings[each.key], (value) => set({ [each.key]: value }))),
    NOTES[place.kind] && html("p", { class: "quiet" }, NOTES[place.kind]),
    html(
      "div",
      { class: "actions" },
      place.kind === "lines" && html("button", { onclick: () => set(flipped(settings)) }, "Flip direction"),
      html("button", { class: "danger", onclick: () => remove(place) }, "Delete"),
    ),
  );
}

const showIfRefused = (isDone) => isDone || show();

const correct = (room, people) =>
  people !== null && command("set_room", { room, people }, "The count was corrected.").then(show);
