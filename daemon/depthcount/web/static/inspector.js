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
const CORRECTION = { key: "correct_count", type: "integer", minimum: 0 };
const NOTES = {
  zones: "The delays are seconds before it counts as occupied, and as empty again.",
  lines: "Its totals belong to its name: a new name starts from zero.",
  rooms: "Doors are lines, with commas between. Put - before one whose arrow leads out. A new name starts from zero.",
};

export const startInspector = () => watch(["selected", "config", "form"], show);

function show() {
  const { selected, config, form } = store;
  const settings = settingsOf(config, selected);
  const panel = find("#inspector");
  panel.hidden = !settings;
  if (!settings) return;
  const { kind } = selected;
  const actions = actionsOn(selected);
  const button = (text, onclick, name) => html("button", { class: name, onclick }, text);
  const fields = (form?.[kind].fields ?? []).map((each) =>
    field(each, settings[each.key], (value) => actions.set({ [each.key]: value })),
  );
  redraw(
    panel,
    html("h2", {}, KINDS[kind].noun, button("Done", () => update({ selected: null }), "link")),
    field(NAME, selected.name, actions.rename),
    fields,
    kind === "rooms" && field(CORRECTION, null, actions.correct),
    NOTES[kind] && html("p", { class: "quiet" }, NOTES[kind]),
    html(
      "div",
      { class: "actions" },
      kind === "lines" && button("Flip direction", actions.flip),
      button("Delete", actions.remove, "danger"),
    ),
  );
}

/** They take turns, since the click on a button may also be what ends the typing of a new name. */
function actionsOn(place) {
  let turn = Promise.resolve();
  const inTurn = (act) => (value) => (turn = turn.then(() => act(value)).then(show, show));
  const set = (keys) => change(patchFor(place, keys));
  const correct = (people) =>
    people !== null && command("set_room", { room: place.name, people }, "The count was corrected.");
  return {
    set: inTurn(set),
    correct: inTurn(correct),
    rename: inTurn(async (name) => (place = await rename(place, name ?? ""))),
    flip: inTurn(() => set(flipped(settingsOf(store.config, place)))),
    remove: inTurn(() => remove(place)),
  };
}
