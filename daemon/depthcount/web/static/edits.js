// Adds, renames and deletes places.

import { isSame, newPlace, patchFor, settingsOf } from "./places.js";
import { change } from "./requests.js";
import { store, update } from "./store.js";
import { complain } from "./toast.js";

export async function add(kind, settings) {
  const place = newPlace(store.config, kind);
  if (await change(patchFor(place, settings))) update({ selected: place });
}

export function addRoom() {
  const doors = Object.keys(store.config?.lines ?? {});
  if (doors.length) add("rooms", { doors });
  else complain("A room is counted by its doors. Draw a line across each door first.");
}

export const remove = (place) => change(patchFor(place, null));

/** One patch, which takes along the rooms that name the place. Gives the place as it now is. */
export async function rename(place, name) {
  const { config } = store;
  const renamed = { kind: place.kind, name };
  if (settingsOf(config, renamed)) {
    if (name !== place.name) complain(`"${name}" is taken. Choose another name.`);
    return place;
  }
  const rooms = Object.entries(config.rooms).map(([key, room]) => [key, following(room, place, name)]);
  const swap = { [place.name]: null, [name]: settingsOf(config, place) };
  if (!(await change({ rooms: Object.fromEntries(rooms), [place.kind]: swap }))) return place;
  if (isSame(place, store.selected)) update({ selected: renamed });
  return renamed;
}

function following(room, place, name) {
  if (place.kind === "zones" && room.zone === place.name) return { zone: name };
  if (place.kind !== "lines") return {};
  const box = `${store.config.device.id}/`;
  const doors = room.doors.map((door) => {
    const prefix = ["", "-", box, `-${box}`].find((each) => door === each + place.name);
    return prefix === undefined ? door : prefix + name;
  });
  return { doors };
}
