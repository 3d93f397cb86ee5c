// How the daemon is doing, and what to do when something is wrong.

import { fill, find, html } from "./dom.js";
import { watch } from "./store.js";

// Each has a title, a tone, and what a view says in place of its picture.
const CONDITIONS = {
  connecting: ["Connecting", "waiting", ""],
  offline: ["No connection", "poor", "Trying again. If this lasts, check the box: systemctl status depthcount"],
  starting: ["Starting", "waiting", "The first start compiles the kernels, which can take a minute."],
  calibrating: ["Finding the floor", "waiting", ""],
  running: ["Counting", "good", ""],
  paused: ["Paused", "waiting", "The sensor is off. Nothing is seen or counted until you resume."],
  no_sensor: ["No sensor", "poor", "The warning below says what to do."],
  no_floor: ["No floor", "poor", ""],
  blocked: ["View blocked", "poor", ""],
};

export function startHealth() {
  watch(["online", "status", "hasPicture"], showCondition);
  watch(["status", "broker_fault"], showWarnings);
  watch(["status", "broker_fault", "config"], showFigures);
}

function showCondition({ online, status, hasPicture }) {
  const state = online === false ? "offline" : status.state;
  const [title, tone, advice] = CONDITIONS[state] ?? CONDITIONS.connecting;
  fill(find("#condition"), title).className = `pill ${tone}`;
  const veil = () => [html("b", {}, advice ? title : "Waiting for the picture"), html("p", { class: "quiet" }, advice)];
  const isShut = state === "paused" || state === "offline";
  fill(find("#picture .veil"), (isShut || !hasPicture) && veil());
  fill(find("#plan .veil"), isShut && veil());
}

function showWarnings({ status, broker_fault }) {
  const broker = broker_fault && `Counting goes on, but nothing reaches the broker. ${broker_fault}.`;
  const warnings = [...(status.warnings ?? []), broker].filter(Boolean);
  fill(find("#warnings"), warnings.map((text) => html("p", { class: "warning" }, text)));
}

function showFigures({ status, broker_fault, config }) {
  const { fps, frame_ms, dropped_frames, waiting_events, mount, version } = status;
  const figures = {
    Speed: frame_ms && `${fps.toFixed(0)} fps, ${frame_ms.toFixed(1)} ms each`,
    "Dropped frames": dropped_frames,
    Mount: mount && `${mount.height.toFixed(2)} m up, ${mount.pitch.toFixed(0)}° down`,
    Broker: version && (broker_fault ? "unreachable" : config.mqtt.host),
    "Unsent events": waiting_events,
    Version: version,
  };
  const rows = Object.entries(figures).map(([name, text]) => [html("dt", {}, name), html("dd", {}, text ?? "–")]);
  fill(find("#health"), rows);
  fill(find("#device"), config?.device.id);
  document.title = config ? `${config.device.id} · depthcount` : "depthcount";
}
