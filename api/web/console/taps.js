// A double tap is one tap. Its tail would land on whatever has just appeared there, such as the next player's turn.
// A control that is meant to be tapped quickly, such as a counter's +, says so with the attribute `data-repeats`.

/** Slower than a child's double tap, and faster than reading what has appeared. */
const DOUBLE_TAP_MS = 450;
/** How far a finger wanders between the two. */
const WANDER_PX = 32;
const CONTROLS = "button, a, label, summary, [role=button]";

let last = null;

const controlOf = (element) => element?.closest?.(CONTROLS) ?? element;
const isRecent = (tap) => Boolean(tap) && performance.now() - tap.at < DOUBLE_TAP_MS;
const isStill = (tap, control) => control === tap.control && control.textContent === tap.words;

/** Covers the place of the tap for the rest of its time, so that the tail does not even focus or open something. */
function shield(tap) {
  if (tap.shielded || tap.byKey) return;
  tap.shielded = true;
  const { style, classList } = document.body;
  style.setProperty("--tap-x", `${tap.x}px`);
  style.setProperty("--tap-y", `${tap.y}px`);
  classList.add("shielded");
  setTimeout(lowerShield, tap.at + DOUBLE_TAP_MS - performance.now() + 1, tap);
}

function lowerShield(tap) {
  if (tap === last || !last?.shielded) document.body.classList.remove("shielded");
}

function watch(tap) {
  if (tap !== last || tap.shielded || !isRecent(tap)) return;
  if (isStill(tap, controlOf(document.elementFromPoint(tap.x, tap.y)))) requestAnimationFrame(() => watch(tap));
  else shield(tap);
}

function isTail(tap) {
  // By when the finger came down, since a busy phone may get round to the two taps much further apart.
  if (!last || tap.madeAt - last.madeAt >= DOUBLE_TAP_MS || tap.byKey !== last.byKey) return false;
  if (tap.byKey) return last.changedSomething && tap.key === last.key;
  const near = Math.hypot(tap.x - last.x, tap.y - last.y) <= WANDER_PX;
  return near && (last.changedSomething || !isStill(last, tap.control));
}

/** Listens to every click before its control does. */
export function dropDoubleTaps(event) {
  const control = controlOf(event.target);
  // A label hands its click on to its input, and a download is a click made by the page.
  if (event.target.matches?.("input, a[download]")) return;
  const tap = {
    at: performance.now(),
    madeAt: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    byKey: event.detail === 0,
    key: control.getAttribute?.("aria-keyshortcuts") ?? control,
    control,
    words: control.textContent,
  };
  if (isTail(tap)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control.closest?.("[data-repeats]")) {
    last = null;
  } else {
    last = tap;
    if (!tap.byKey) requestAnimationFrame(() => watch(tap));
  }
}

/** The tap just made has asked the referee for a change. */
export function tapChangedSomething() {
  if (!isRecent(last)) return;
  last.changedSomething = true;
  shield(last);
}
