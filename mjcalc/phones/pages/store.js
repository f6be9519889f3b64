// What the page knows. Each saved thing has a key of its own and is read afresh each time, so
// that no tab writes an old copy over another's.

export const store = {
  floor: null,
  link: "unknown",
  done: "",
  redraw() {},
  lookNow() {},
};

function shelf(kind) {
  const get = (id) => JSON.parse(localStorage.getItem(`${kind}:${id}`));
  const ids = () => Object.keys(localStorage).flatMap((key) => (key.startsWith(`${kind}:`) ? [key.slice(kind.length + 1)] : []));
  return {
    get,
    ids,
    all: () => ids().map(get).filter(Boolean),
    put: (id, value) => localStorage.setItem(`${kind}:${id}`, JSON.stringify(value)),
    remove: (id) => localStorage.removeItem(`${kind}:${id}`),
  };
}

export const saved = { entries: shelf("entry"), drafts: shelf("draft"), ways: shelf("ways") };

// Amounts are shown only while the desk is there to vouch for them.
export const isCurrent = () => store.link === "up";

export function tellDone(text) {
  store.done = text;
  setTimeout(() => store.done === text && ((store.done = ""), store.redraw()), 4000);
}

addEventListener("storage", () => store.redraw());
