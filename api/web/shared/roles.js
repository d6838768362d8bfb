// Who plays a heat of a match, and how the heat stands.
import { Avatar } from "./players.js";
import { html } from "./ui.js";
import { t } from "./words.js";

export const currentHeat = (match) => match.heats.find((heat) => heat.number === match.current);

export function Roles({ heat: { roles }, match, names }) {
  const people = [
    ...roles.challengers.map((name) => [match.finalists.length ? "finalist" : "challenger", name]),
    ...roles.gladiators.map((name) => ["gladiator", name]),
    ...(roles.judge ? [["judge", roles.judge]] : []),
  ];
  return html`
    <ul class="roles">
      ${people.map(
        ([role, name]) => html`
          <li class="role role-${role}">
            <${Avatar} name=${name} names=${names} />
            <span class="role-words">
              <small>${t(`role.${role}`)}</small>
              <strong class="clipped">${name}</strong>
            </span>
          </li>
        `,
      )}
    </ul>
  `;
}

const Pips = ({ filled, of }) => html`
  <span class="pips" aria-hidden="true">
    ${Array.from({ length: of }, (_, place) => html`<i class=${place < filled ? "filled" : ""} />`)}
  </span>
`;

export function Tallies({ heat: { tallies, roles, form } }) {
  const { steps, steps_needed: needed, cards_left: cards, head_start: markers } = tallies;
  // Until a tie has been spun for, nobody holds the head start.
  const starter = form?.fields[0].name === "spin_for_start" ? undefined : roles.challengers[0];
  return html`
    ${
      needed &&
      html`
        <p class="tally">
          <${Pips} filled=${steps} of=${needed} />
          <span>${t("tally.steps", { steps, needed })} · ${t("tally.cards_left", { count: cards })}</span>
        </p>
      `
    }
    ${
      markers &&
      starter &&
      html`
        <p class="tally">
          <${Pips} filled=${markers} of=${markers} />
          <span>${t("tally.head_start", { name: starter, count: markers })}</span>
        </p>
      `
    }
  `;
}
