// Talking to the desk's PC.

const POLL_MS = 500;
const PATIENCE_MS = 6000;

export class Unpaired extends Error {}

// Throws if the answer did not come: the request may or may not have arrived.
export async function send(path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const post = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(path, { signal: giveUp.signal, ...(body && post) });
    if (response.status === 401) throw new Unpaired();
    if (response.status === 503) throw new Error((await response.json()).error.message);
    return response.status === 204 ? null : await response.json();
  } finally {
    clearTimeout(timer);
  }
}

// Calls `heard` with each new state, and whenever the link comes or goes. Returns "look now".
export function follow(path, heard) {
  let seen = "";
  let link = "";
  let queue = Promise.resolve();

  async function look() {
    let state = null;
    let now = "up";
    try {
      state = await send(`${path}?seen=${encodeURIComponent(seen)}`);
      if (state?.error) throw new Error(state.error.message);
      seen = state?.revision ?? seen;
    } catch (error) {
      state = null;
      now = error instanceof Unpaired ? "unpaired" : "down";
    }
    if (state || now !== link) heard((link = now), state);
  }

  // One at a time, so that an older answer never follows a newer one.
  const lookNow = () => (queue = queue.then(look, look));
  (async () => {
    while (link !== "unpaired") {
      if (!document.hidden) await lookNow().catch(console.error);
      await new Promise((wake) => setTimeout(wake, POLL_MS));
    }
  })();
  return lookNow;
}
