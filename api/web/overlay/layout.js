// Where the overlay's parts go, and how far they must shrink to keep apart and on the canvas.
// Home is where `position` says, across is the other corner of that edge, and far the middle of the opposite edge.
import { html, useLayoutEffect, useRef } from "../shared/ui.js";

const PLACES = ["home", "across", "far"];
/** The room, in rem, that is kept for a banner, so that the scoreboard does not jump whenever one comes. */
const BANNER = [24, 5.4];
/** Something large in the far place, such as a replay, shrinks to this share before the others give way to it. */
const LEAST_FAR_SHARE = 0.7;
const GAP_REM = 0.7;
const HALVINGS = 12;

/** The point of the canvas that each place is pinned to, as shares of its width and height. */
function anchorsOf(position, upright) {
  const [edge, side] = position.split("-");
  const [x, y] = [{ left: 0, right: 1 }[side] ?? 0.5, edge === "top" ? 0 : 1];
  // An upright canvas has no room beside a scoreboard in the middle.
  return { home: [x, y], across: upright && !side ? [0.5, 0.5] : [x === 1 ? 0 : 1, y], far: [0.5, 1 - y] };
}

/** The largest share, up to `most`, that `fits`. */
function largest(most, fits) {
  if (fits(most)) return most;
  let [low, high] = [0, most];
  for (let left = HALVINGS; left; left -= 1) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The share of its own size at which each place is drawn. Sizes are [width, height] in pixels. */
function shares({ sizes, anchors, canvas, reserved, gap }) {
  const spans = (place, size, share) =>
    canvas.map((length, axis) => {
      const start = anchors[place][axis] * (length - size[axis] * share);
      return [start, start + size[axis] * share];
    });
  const isInside = (box) => box.every(([start, end], axis) => start > -0.5 && end < canvas[axis] + 0.5);
  function fits(share, far, farShare) {
    const wanted = [
      ["home", sizes.home, share],
      ["across", sizes.across, share],
      ["far", far, farShare],
    ];
    const boxes = wanted.filter(([, size]) => size.every(Boolean)).map((each) => spans(...each));
    const areApart = (one, other) =>
      one.some(([start, end], axis) => end + gap * share <= other[axis][0] || other[axis][1] + gap * share <= start);
    return boxes.every((box, place) => isInside(box) && boxes.slice(0, place).every((other) => areApart(box, other)));
  }
  const share = largest(1, (each) => fits(each, reserved, each) && fits(each, sizes.far, each * LEAST_FAR_SHARE));
  return { home: share, across: share, far: largest(share, (each) => fits(share, sizes.far, each)) };
}

function arrange(frame, position, keepsRoomForABanner) {
  const places = PLACES.map((place) => [place, frame.querySelector(`.place-${place}`)]);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const anchors = anchorsOf(position, innerHeight > innerWidth);
  const fitted = shares({
    anchors,
    sizes: Object.fromEntries(
      places.map(([place, { offsetWidth, offsetHeight }]) => [place, [offsetWidth, offsetHeight]]),
    ),
    canvas: [frame.clientWidth, frame.clientHeight],
    reserved: BANNER.map((length) => (keepsRoomForABanner ? length * rem : 0)),
    gap: GAP_REM * rem,
  });
  for (const [place, element] of places) {
    const [x, y] = anchors[place];
    Object.entries({ x, y, fit: fitted[place] }).forEach(([name, value]) =>
      element.style.setProperty(`--${name}`, value),
    );
    element.dataset.pinned = ["start", "middle", "end"][2 * x];
  }
}

/** `parts` holds what goes in each place. A change of size is answered before it is painted. */
export function Places({ position, parts }) {
  const frame = useRef();
  const keepsRoomForABanner = parts.far.length > 0;
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(() => arrange(frame.current, position, keepsRoomForABanner));
    [frame.current, ...frame.current.children].forEach((element) => sizes.observe(element));
    return () => sizes.disconnect();
  }, [position, keepsRoomForABanner]);
  return html`
    <div class="places" ref=${frame}>
      ${PLACES.map((place) => html`<div class="place place-${place}">${parts[place]}</div>`)}
    </div>
  `;
}
