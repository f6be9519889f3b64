// Making a tap do one thing.

const BOUNCE_MS = 450;
let last = null;
let isPressing = false;
let heldBack = null;

// The second tap of a double tap lands on the same button, or on one that has just come there.
function isBounce(tapped) {
  if (!last || performance.now() - last.at >= BOUNCE_MS) return false;
  if (last.repeats && tapped.hasAttribute("data-repeats")) return false;
  const { left, right, top, bottom } = tapped.getBoundingClientRect();
  return last.x >= left && last.x <= right && last.y >= top && last.y <= bottom;
}

function noteTap(event) {
  isPressing = false;
  const tapped = event.target.closest("button");
  if (!tapped) return;
  if (isBounce(tapped)) return event.stopPropagation();
  last = { at: performance.now(), x: event.clientX, y: event.clientY, repeats: tapped.hasAttribute("data-repeats") };
}

// A button that is replaced under a finger never gets its click, so drawing waits for the finger.
export function unlessPressing(draw) {
  heldBack = isPressing ? draw : null;
  if (!isPressing) draw();
}

addEventListener("pointerdown", () => (isPressing = true));
addEventListener("click", noteTap, { capture: true });
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => setTimeout(() => ((isPressing = false), heldBack && unlessPressing(heldBack)), 150));
}
