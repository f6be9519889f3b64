// What the page knows. Drafts and unsent entries outlive a reload.

function kept(key, blank) {
  return JSON.parse(localStorage.getItem(key)) ?? blank;
}

export const store = {
  floor: null,
  link: "up",
  drafts: kept("drafts", {}),
  outbox: kept("outbox", []),
  notices: kept("notices", []),
  taken: kept("taken", {}),
  redraw() {},
  lookNow() {},
  dropOvertakenDrafts() {},
};

export function changed() {
  for (const key of ["drafts", "outbox", "notices", "taken"]) localStorage.setItem(key, JSON.stringify(store[key]));
  store.redraw();
}

export function dismiss(notice) {
  store.notices = store.notices.filter((each) => each !== notice);
  changed();
}

// Only "done" goes away by itself.
export function notify(text, kind = "done") {
  const notice = { text, kind };
  store.notices = [...store.notices.filter((each) => each.kind !== "done" && each.text !== text), notice].slice(-4);
  if (kind === "done") setTimeout(() => dismiss(notice), 4000);
  changed();
}
