// Shows the live picture, asking for each frame once the last is up.

import { read } from "./api.js";
import { find } from "./dom.js";
import { update } from "./store.js";
import { repeat } from "./sync.js";

const canvas = find("#picture canvas");
let seen = null;

export const startPicture = () => repeat(0, showNext, showNothing);

async function showNext() {
  const frame = await read(seen ? `frame?after=${seen}` : "frame");
  if (!frame) return showNothing();
  const bytes = Uint8Array.from(atob(frame.picture), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  if (canvas.height !== picture.height) canvas.height = picture.height;
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  seen = frame.id;
  canvas.dataset.offset = frame.offset;
  update({ hasPicture: true, projection: frame.projection, people: frame.people });
}

function showNothing() {
  seen = null;
  canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
  update({ hasPicture: false, projection: null, people: [] });
}
