// Talks to the daemon.

const READ_LIMIT = 10_000; // ms

export async function read(path) {
  const response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(READ_LIMIT) });
  if (response.status === 401) location.reload(); // The secret has changed, so ask for it.
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return path.endsWith(".toml") ? response.text() : response.json();
}

/** The same topics, payloads and answers as over MQTT. */
export async function post(topic, body) {
  try {
    const response = await fetch(`api/${topic}`, { method: "POST", body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { ok: false, error: "The daemon did not answer. Try again once it is back." };
  }
}
