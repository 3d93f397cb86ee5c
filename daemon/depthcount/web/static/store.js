// All that the page knows, and who is told when a part of it changes.

export const store = {
  // From the daemon.
  online: null,
  config: null,
  state: {},
  status: {},
  broker_fault: null,
  events: [],
  poor_lines: [],
  hours: [],
  form: null,
  plan: null,
  projection: null, // the picture's
  people: [],
  hasPicture: false,
  // From the user.
  tool: "select",
  selected: null, // {kind, name}
  moved: null, // the selected place's shape, from the start of a drag until it is saved
  sketch: [], // the corners of a new place
  cursor: null, // where its next corner would go
};

const watchers = [];

export function watch(keys, show) {
  watchers.push({ keys, show });
  show(store);
}

export function update(changes) {
  const changed = Object.keys(changes).filter(
    (key) => JSON.stringify(changes[key]) !== JSON.stringify(store[key]),
  );
  Object.assign(store, changes);
  for (const { keys, show } of watchers) {
    if (keys.some((key) => changed.includes(key))) show(store);
  }
}
