// Zones, lines, ignored areas and rooms: what they are called, and what is known of them.

import { classes } from "./dom.js";

export const KINDS = {
  zones: { noun: "Zone", stem: "zone" },
  lines: { noun: "Line", stem: "line" },
  ignore: { noun: "Ignored area", stem: "ignored" },
  rooms: { noun: "Room", stem: "room" },
};

/** A place may be called "constructor". */
const own = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

export const settingsOf = (config, place) => place && own(config?.[place.kind], place.name);
export const countsOf = (state, place) => own(state[place.kind], place.name);
export const patchFor = ({ kind, name }, settings) => ({ [kind]: { [name]: settings } });
export const isSame = (one, other) => one?.kind === other?.kind && one?.name === other?.name;

export const placesOf = (config, kinds = Object.keys(KINDS)) =>
  kinds.flatMap((kind) => Object.keys(config?.[kind] ?? {}).map((name) => ({ kind, name })));

export function newPlace(config, kind) {
  for (let number = 1; ; number++) {
    const place = { kind, name: `${KINDS[kind].stem} ${number}` };
    if (!settingsOf(config, place)) return place;
  }
}

export function countText(state, place) {
  const counts = countsOf(state, place);
  if (place.kind === "ignore") return "ignored";
  if (place.kind === "lines" && counts) return `${counts.in} in · ${counts.out} out`;
  return `${counts?.people ?? "unknown"}${counts?.full ? " · full" : ""}`;
}

export const classesOf = ({ state, poor_lines }, place) =>
  classes(
    place.kind,
    countsOf(state, place)?.occupied && "occupied",
    place.kind === "lines" && poor_lines.includes(place.name) && "poor",
  );
