// The dialog of settings, and their copy as TOML.

import { read } from "./api.js";
import { find, html } from "./dom.js";
import { field, titled } from "./fields.js";
import { redraw } from "./forms.js";
import { change } from "./requests.js";
import { store, watch } from "./store.js";
import { inform } from "./toast.js";

const dialog = find("#settings");
const toml = find("#toml");

export function startSettings() {
  find("#open-settings").addEventListener("click", () => {
    dialog.showModal();
    show();
  });
  find("#copy").addEventListener("click", copy);
  watch(["config", "form"], show);
}

function show() {
  if (!dialog.open || !store.config) return;
  const sections = Object.entries(store.form ?? {}).filter(([, { named }]) => !named);
  redraw(find("#sections"), sections.map(([name, section]) => drawn(name, section)));
  read("settings.toml").then((text) => (toml.value = text), () => (toml.value = ""));
}

function drawn(name, { description, fields }) {
  const save = (key, value) => change({ [name]: { [key]: value } }).then((isDone) => isDone || show());
  const controls = fields.map((each) => field(each, store.config[name][each.key], (value) => save(each.key, value)));
  return [
    html("h3", {}, titled(name)),
    html("p", { class: "quiet" }, description),
    html("div", { class: "fields" }, controls),
  ];
}

function copy() {
  toml.select();
  // `navigator.clipboard` is missing on plain HTTP, which is how a box is reached over a network.
  inform(document.execCommand("copy") ? "Copied." : "The text is selected. Copy it by hand.");
}
