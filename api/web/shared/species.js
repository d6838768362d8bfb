// How a species looks on our pages: its own colour, and a symbol for those who cannot tell the colours apart.
import { html } from "./ui.js";
import { translated } from "./words.js";

const SYMBOLS = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  "M0-6 6 4.5H-6z",
  "M-4.5-4.5h9v9h-9z",
  "M0-7 1.9-2.4 6.8-2.1 3 1 4.2 5.8 0 3.2-4.2 5.8-3 1-6.8-2.1-1.9-2.4z",
  "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
  "M0-7 5 0 0 7-5 0z",
  "M-6-2h12v4H-6z",
  "M-6-5H6L-6 5H6z",
];
/** For a species that no camera has seen, as when tiles are entered by hand. */
const EVERYDAY_COLOURS = {
  red: [226, 74, 62],
  blue: [52, 124, 214],
  yellow: [246, 196, 48],
  green: [74, 164, 72],
  orange: [235, 135, 40],
  purple: [135, 70, 185],
  pink: [230, 105, 175],
  turquoise: [55, 190, 185],
  brown: [115, 75, 45],
  white: [230, 226, 215],
  black: [42, 42, 45],
};
const UNKNOWN_COLOUR = [140, 140, 140];
/** Above this brightness (0 to 255) a dark symbol reads better than a white one. */
const LIGHT_COLOUR = 150;

const rgb = (channels, shade = 1) => `rgb(${channels.map((value) => Math.round(value * shade)).join(",")})`;

/** The palette's own species, and after them every other colour that has an everyday name. */
export const allSpecies = (palette) => [...new Set([...Object.keys(palette), ...Object.keys(EVERYDAY_COLOURS)])];

/** `palette` maps each species' name to its red, green and blue; a species' place in it gives its symbol. */
export function lookOf(name, palette) {
  const place = allSpecies(palette).indexOf(name);
  const colour = place < 0 ? UNKNOWN_COLOUR : { ...EVERYDAY_COLOURS, ...palette }[name];
  const brightness = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2];
  return {
    fill: rgb(colour),
    edge: rgb(colour, 0.55),
    ink: brightness > LIGHT_COLOUR ? "#1c2622" : "#fff",
    symbol: place < 0 ? "" : SYMBOLS[place % SYMBOLS.length],
  };
}

/** A colour's name in the page's language; a name that the user chose stays as it is. */
export const speciesName = (name) => translated(`colour.${name}`, name);

export function SpeciesBadge({ name, palette }) {
  const look = lookOf(name, palette);
  return html`
    <svg class="species-badge" viewBox="-12 -12 24 24" role="img" aria-label=${speciesName(name)}>
      <circle r="11" fill=${look.fill} stroke=${look.edge} stroke-width="1.5" />
      <path d=${look.symbol} fill=${look.ink} />
    </svg>
  `;
}

/** In the advanced variant, the species whose worms score for this player. */
export function OwnSpecies({ name, state: { robale, game } }) {
  if (!robale?.picked.length) return null;
  const same = (one, other) => one.toLowerCase() === other.toLowerCase();
  const known = Object.keys(robale.species);
  const first = robale.picked.map((pick) => known.find((each) => same(each, pick)) ?? pick);
  const own = name === game.players[0].name ? first : known.filter((each) => !first.includes(each));
  return html`
    <span class="own-species">${own.map((each) => html`<${SpeciesBadge} name=${each} palette=${robale.species} />`)}</span>
  `;
}
