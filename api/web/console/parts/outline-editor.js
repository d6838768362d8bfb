// Drawing outlines on a picture: click to add a corner, and drag it or move it with the arrow keys.
import { centreOf, distance, svgPoints } from "../../shared/geometry.js";
import { classes, html, useRef } from "../../shared/ui.js";
import { t } from "../../shared/words.js";

/** As shares of the picture's width. */
const HANDLE_RADIUS = 0.011;
const KEY_STEP = 0.01;
/** A round basket has so many that handles of the usual size would hide it. */
const MANY_CORNERS = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Put a new corner where it lengthens the outline least, so that corners can be clicked in any order. */
function withCorner(outline, point) {
  const detours = outline.map((corner, index) => {
    const next = outline[(index + 1) % outline.length];
    return distance(corner, point) + distance(point, next) - distance(corner, next);
  });
  const after = detours.lastIndexOf(Math.min(...detours)) + 1;
  return [...outline.slice(0, after), point, ...outline.slice(after)];
}

/** A rectangle this share of the picture in from each edge: a start for those who use no pointer. */
export const insetRectangle = ([width, height], share) =>
  [
    [share, share],
    [1 - share, share],
    [1 - share, 1 - share],
    [share, 1 - share],
  ].map(([x, y]) => [Math.round(x * width), Math.round(y * height)]);

/**
 * `outlines` maps names to lists of points, in pixels of a picture of `size`; the `active` one can be changed.
 * With `onPoint`, a click is reported instead of becoming a corner.
 */
export function OutlineEditor({ size, outlines, active, labels = {}, onChange, onPoint }) {
  const svg = useRef();
  const outline = outlines[active] ?? [];
  const radius = size[0] * HANDLE_RADIUS;
  const handleRadius = outline.length > MANY_CORNERS ? radius / 2 : radius;
  const inside = (point) => point.map((value, axis) => Math.round(Math.min(Math.max(value, 0), size[axis] - 1)));

  function pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current.getScreenCTM().inverse());
    return inside([x, y]);
  }
  const move = (index, point) => onChange(outline.map((corner, each) => (each === index ? point : corner)));
  const remove = (index) => onChange(outline.filter((_, each) => each !== index));

  function press(event, index) {
    const arrow = ARROWS[event.key];
    if (!arrow) return ["Delete", "Backspace"].includes(event.key) && remove(index);
    event.preventDefault();
    move(index, inside(outline[index].map((value, axis) => value + arrow[axis] * size[0] * KEY_STEP)));
  }

  function click(event) {
    if (event.target.closest(".handle")) return;
    if (onPoint) onPoint(pointAt(event));
    else onChange(withCorner(outline, pointAt(event)));
  }

  return html`
    <svg
      ref=${svg}
      class="outline-editor"
      viewBox="0 0 ${size[0]} ${size[1]}"
      role="group"
      aria-label=${t("outline.label")}
      onClick=${click}
    >
      ${Object.entries(outlines).map(
        ([name, points]) => html`
          <polygon class=${classes(name === active && "active")} points=${svgPoints(points)} />
          ${
            labels[name] &&
            points.length > 0 &&
            html`<text transform="translate(${centreOf(points)})" font-size=${radius * 2.4}>${labels[name]}</text>`
          }
        `,
      )}
      ${outline.map(
        ([x, y], index) => html`
          <circle
            class="handle"
            cx=${x}
            cy=${y}
            r=${handleRadius}
            tabindex="0"
            role="button"
            aria-label=${t("outline.corner", { number: index + 1 })}
            onPointerDown=${(event) => event.target.setPointerCapture(event.pointerId)}
            onPointerMove=${(event) => event.target.hasPointerCapture(event.pointerId) && move(index, pointAt(event))}
            onDblClick=${() => remove(index)}
            onKeyDown=${(event) => press(event, index)}
          />
        `,
      )}
    </svg>
  `;
}
