// The latest events, newest first.

import { fill, find, html } from "./dom.js";
import { watch } from "./store.js";

export const startEvents = () => watch(["events"], show);

function show({ events }) {
  fill(find("#events"), events.length ? events.toReversed().map(row) : html("li", { class: "quiet" }, "None yet."));
}

function row(event) {
  const time = new Date(event.time).toLocaleTimeString([], { hourCycle: "h23" });
  return html("li", {}, html("span", {}, worded(event)), html("time", { datetime: event.time }, time));
}

function worded({ type, line, direction, height, zone, people }) {
  if (type === "crossing") return `${line}: ${direction}, ${height.toFixed(2)} m tall`;
  const count = { null: "unknown", 0: "empty", 1: "1 person" }[people] ?? `${people} people`;
  return `${zone ?? "Whole view"}: ${count}`;
}
