// Attackboll's clock and baskets, for the console and the overlay.
import { centreOf, svgPoints } from "./geometry.js";
import { Points } from "./players.js";
import { playSound } from "./sounds.js";
import { classes, html, useEffect, useState } from "./ui.js";
import { t } from "./words.js";

export const BASKETS = ["left", "middle", "right"];
const POINTS_A_BALL = { left: 2, middle: 4, right: 2 };
export const BALLS = 12;
const ROUND_S = 20;
const HURRY_S = 5;
const TICK_MS = 100;

export const isTimed = (round) => ["countdown", "running"].includes(round?.phase);

/** The round in play or else the last. Cancelling one in its countdown brings back the one before. */
export const shownRound = ({ round, rounds }) => (round?.cancelled ? (rounds.at(-1) ?? null) : round);

/** The baskets that people should attend to: the one being emptied, or else those whose result is unsure. */
export function basketsInDoubt(round) {
  if (round?.taking_out) return [round.taking_out.basket];
  return round?.phase === "done" ? round.unsure : [];
}

export const isUnfilmed = (round) => round.doubts.some(({ code }) => code === "not_filmed");

/** Whether there is a count to show: a camera's, or one that a person has begun to enter. */
export function isCounted(attackboll, camera = { status: "ok" }) {
  const round = shownRound(attackboll);
  if (round) return !isUnfilmed(round) || round.points > 0;
  return Boolean(attackboll.field) && camera.status === "ok" && camera.kind !== "photo-a-turn";
}

/** The server says how long is left only when something changes, so the page counts on from there. */
function useSecondsLeft(round, heardAt) {
  const [, setNow] = useState(0);
  const timed = isTimed(round);
  useEffect(() => {
    if (!timed) return undefined;
    const ticker = setInterval(() => setNow(performance.now()), TICK_MS);
    return () => clearInterval(ticker);
  }, [timed]);
  if (!timed) return round ? 0 : ROUND_S;
  return Math.max(0, round.seconds_left - (performance.now() - heardAt) / 1000);
}

export function RoundClock({ round, heardAt, audible }) {
  const seconds = useSecondsLeft(round, heardAt);
  const counting = round?.phase === "countdown";
  const whole = counting ? Math.max(1, Math.ceil(seconds)) : Math.ceil(seconds);
  useEffect(() => {
    if (audible && counting) playSound("count");
  }, [counting && whole]);
  const hurry = round?.phase === "running" && seconds <= HURRY_S;
  return html`
    <div
      class=${classes("round-clock", counting && "counting", hurry && "hurry")}
      role="timer"
      aria-label=${t("round.seconds", { count: whole })}
    >
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle class="dial" cx="50" cy="50" r="44" />
        ${
          seconds > 0 &&
          html`
            <circle
              class="left"
              cx="50"
              cy="50"
              r="44"
              pathLength="1"
              transform="rotate(-90 50 50)"
              stroke-dasharray="${counting ? 1 : seconds / ROUND_S} 1"
            />
          `
        }
      </svg>
      ${counting ? html`<${Points} value=${whole} />` : html`<span>${whole}</span>`}
    </div>
  `;
}

/** `footer(basket)` adds to each basket. Those that are `lit` stand out, here and in `FieldMarks`. */
export const Baskets = ({ round, footer, lit = [] }) => html`
  <ul class="baskets">
    ${BASKETS.map(
      (basket) => html`
        <li class=${classes(`basket basket-${basket}`, lit.includes(basket) && "unsure")}>
          <span class="basket-count"><${Points} value=${round?.counts[basket] ?? 0} /></span>
          <span class="basket-name">${t(`basket.${basket}`)} ×${POINTS_A_BALL[basket]}</span>
          ${footer?.(basket)}
        </li>
      `,
    )}
  </ul>
`;

/** The baskets as they lie in the camera's picture, with the balls that are seen in them. */
export function FieldMarks({ field: { size, baskets, balls }, round, lit = [] }) {
  const radius = size[0] / 44;
  return html`
    <svg class="marks field-marks" viewBox="0 0 ${size[0]} ${size[1]}" aria-hidden="true">
      ${balls.map(({ x, y, radius: r }) => html`<circle class="ball" cx=${x} cy=${y} r=${r} />`)}
      ${BASKETS.map((basket) => {
        const top = Math.max(radius, Math.min(...baskets[basket].map(([, y]) => y)) - radius * 1.3);
        return html`
          <polygon class=${classes(lit.includes(basket) && "lit")} points=${svgPoints(baskets[basket])} />
          ${
            round &&
            html`
              <g transform="translate(${centreOf(baskets[basket])[0]} ${top})">
                <circle class="tag" r=${radius} />
                <text font-size=${radius * 1.3}>${round.counts[basket]}</text>
              </g>
            `
          }
        `;
      })}
    </svg>
  `;
}
