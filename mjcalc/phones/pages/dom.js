// Building the page. Text only ever goes in as text.

export function h(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.join(" ");
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// A button that `repeats` takes two quick taps as two.
export function button(content, tapped, { kind = "", chosen, disabled, label, repeats } = {}) {
  const element = h(`button.${kind}`, content);
  element.type = "button";
  element.disabled = Boolean(disabled);
  element.toggleAttribute("data-repeats", Boolean(repeats));
  if (chosen !== undefined) element.setAttribute("aria-pressed", Boolean(chosen));
  if (label) element.setAttribute("aria-label", label);
  element.addEventListener("click", tapped);
  return element;
}

export function stepper(label, shown, change) {
  return h(
    ".stepper",
    button("−", () => change(-1), { label: `${label} −`, repeats: true }),
    h("output", shown),
    button("＋", () => change(1), { label: `${label} ＋`, repeats: true }),
  );
}

export function badges(marks) {
  return marks.map(({ words, tone }) => h(`small.badge.${tone}`, words));
}

export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

// A sheet lies outside what is redrawn, so what is typed into it stays.
export function sheet(title, fill) {
  const dialog = h("dialog");
  const close = () => dialog.close();
  dialog.append(h("h2", title), h(".sheet", fill(close)), button("閉じる", close, { kind: "wide" }));
  dialog.classList.toggle("tall", Boolean(dialog.querySelector("[type=search]")));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

// Resolves with what was chosen, or with undefined if the sheet is closed.
export function ask(title, fill) {
  return new Promise((resolve) => {
    const dialog = sheet(title, (close) => fill((answer) => (resolve(answer), close())));
    dialog.addEventListener("close", () => resolve());
  });
}

export function choose(title, choices) {
  return ask(title, (answer) => choices.map(([text, value]) => button(text, () => answer(value))));
}
