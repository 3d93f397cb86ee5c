// Keeps the store up to date while the page is visible, and carries on after any outage.

import { read } from "./api.js";
import { store, update, watch } from "./store.js";

const RETRY = 1000; // ms
const UNKNOWN = { online: false, state: {}, status: {}, broker_fault: null };

/** Runs `step` again and again, `interval` milliseconds apart. */
export async function repeat(interval, step, onFailure = () => {}) {
  for (;;) {
    try {
      if (!document.hidden) await step();
      if (interval || document.hidden) await sleep(interval || RETRY);
    } catch {
      onFailure();
      await sleep(RETRY);
    }
  }
}

export const refreshOverview = refresher("overview", (overview) => ({ ...overview, online: true }));

export function startSync() {
  repeat(400, refreshOverview, () => update(UNKNOWN));
  follow("plan", "plan", 3000, ["online", "config", "hasPicture"]);
  follow("footfall", "hours", 5000, ["online", "state"]);
  follow("form", "form", 30_000, ["online", "config"]);
}

function follow(path, key, interval, causes) {
  const refresh = refresher(path, (value) => ({ [key]: value }));
  repeat(interval, refresh);
  watch(causes, () => store.online && refresh().catch(() => {}));
}

/** An answer that a later one has overtaken is dropped, or an edit would seem to be undone. */
function refresher(path, toChanges) {
  let asked = 0;
  let shown = 0;
  return async () => {
    const number = ++asked;
    const value = await read(path);
    if (number < shown) return;
    shown = number;
    update(toChanges(value));
  };
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
