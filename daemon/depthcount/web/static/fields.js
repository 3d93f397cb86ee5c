// Form fields, made from the daemon's description of its settings.

import { html } from "./dom.js";

const ORIGINS = { file: "from the file", remote: "changed" };

export const titled = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** `save` gets the new value, or null for the default. */
export function field(described, value, save) {
  const control = controlFor(described, value);
  control.disabled = described.locked ?? false;
  control.addEventListener("change", () => control.reportValidity() && save(valueOf(control, described)));
  const help = described.locked ? "Locked in the settings file." : described.description?.replaceAll("`", "");
  control.setAttribute("aria-label", titled(described.key));
  const origin = ORIGINS[described.origin];
  const name = html("span", {}, titled(described.key), origin && html("em", {}, origin));
  return html("label", { class: "field", title: help }, name, control, html("small", {}, help));
}

function controlFor({ type, enum: choices, minimum: min, maximum: max }, value) {
  if (choices) {
    return html("select", {}, choices.map((choice) => html("option", { selected: choice === value }, choice)));
  }
  if (type === "boolean") return html("input", { type: "checkbox", checked: value });
  const isNumber = type === "number" || type === "integer";
  const numeric = isNumber && { type: "number", min, max, step: type === "integer" ? 1 : "any" };
  const text = type === "array" ? value.join(", ") : value;
  const input = html("input", { ...numeric, value: text, placeholder: "not set" });
  input.addEventListener("change", () => (input.defaultValue = input.value));
  return input;
}

function valueOf(control, { type }) {
  if (type === "boolean") return control.checked;
  const text = control.value.trim();
  if (!text) return null;
  if (type === "array") return text.split(",").map((item) => item.trim());
  return type === "string" ? text : Number(text);
}
