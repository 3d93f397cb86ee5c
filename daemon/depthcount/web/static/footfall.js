// Today's passages by hour.

import { classes, fill, find, html } from "./dom.js";
import { watch } from "./store.js";

const sum = (rows, key) => rows.reduce((total, row) => total + (row[key] ?? 0), 0);

export const startFootfall = () => watch(["hours"], show);

function show({ hours }) {
  // When the clocks go back, an hour comes twice.
  const day = Array.from({ length: 24 }, (_, hour) => hours.filter((row) => row.hour === hour));
  const most = Math.max(4, ...day.flatMap((rows) => [sum(rows, "entered"), sum(rows, "left")]));
  fill(find("#footfall"), day.map((rows, hour) => column(rows, hour, most)));
  fill(
    find("#footfall-totals"),
    [html("i", { class: "key in" }), `${sum(hours, "entered")} in `],
    [html("i", { class: "key out" }), `${sum(hours, "left")} out`],
  );
}

function column(rows, hour, most) {
  const [entered, left] = [sum(rows, "entered"), sum(rows, "left")];
  const isObserved = rows.some((row) => row.peak !== null);
  const time = `${String(hour).padStart(2, "0")}:00`;
  const title = `${time}: ${isObserved ? `${entered} in, ${left} out` : "not observed"}`;
  return html(
    "div",
    { class: classes("hour", isObserved && "observed"), title },
    html("div", { class: "bars" }, bar("in", entered / most), bar("out", left / most)),
    html("span", {}, hour % 6 === 0 && time),
  );
}

function bar(direction, share) {
  const element = html("i", { class: direction });
  element.style.height = `${100 * share}%`;
  return element;
}
