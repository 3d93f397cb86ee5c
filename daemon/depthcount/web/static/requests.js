// Sends the user's requests, and tells how they went.

import { post } from "./api.js";
import { refreshOverview } from "./sync.js";
import { complain, inform } from "./toast.js";

export const change = (patch) => request("config/set", patch);
export const command = (name, body = {}, done = null) => request(`command/${name}`, body, done);

/** True once the request is in force and the page shows it. */
async function request(topic, body, done) {
  const answer = await post(topic, body);
  if (!answer.ok) complain(answer.error);
  else if (done) inform(done);
  await refreshOverview().catch(() => {});
  return answer.ok;
}
