// The buttons that send commands.

import { find, findAll } from "./dom.js";
import { command } from "./requests.js";
import { store, watch } from "./store.js";

const isPaused = () => store.status.state === "paused";

export function startCommands() {
  for (const button of findAll("[data-command]")) {
    const { command: name, confirm: question, done } = button.dataset;
    button.addEventListener("click", () => (!question || confirm(question)) && command(name, {}, done));
  }
  const pause = find("#pause");
  pause.addEventListener("click", () => command(isPaused() ? "resume" : "pause"));
  watch(["status"], () => {
    pause.textContent = isPaused() ? "Resume" : "Pause";
    pause.classList.toggle("primary", isPaused());
  });
}
