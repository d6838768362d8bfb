// Step 3: the game, who plays it, and where they sit.
import { Icon } from "../../shared/icons.js";
import { Avatar } from "../../shared/players.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { GAMES } from "../games.js";
import { isByPhotos } from "../parts/camera.js";
import { Button, Form, Select } from "../parts/controls.js";
import { NotByPhotos } from "../parts/not-by-photos.js";
import { KNOWN_PLAYERS, useKnownPlayers } from "./known-players.js";
import { SEATS, SeatMap } from "./seats.js";
import { StepHead } from "./step.js";

const MOST_PLAYERS = 4;
const LONGEST_NAME = 40;
const newPlayer = () => ({ name: "", seat: null });

function PlayerRow({ player, place, names, seated, onChange, onRemove }) {
  const label = t("players.nth", { number: place + 1 });
  const seats = [[null, t("seat.none")], ...SEATS.map((seat) => [seat, t(`seat.${seat}`)])];
  return html`
    <li class="row unbroken player-row">
      <${Avatar} name=${names[place]} place=${place} />
      <input
        aria-label=${label}
        placeholder=${label}
        maxlength=${LONGEST_NAME}
        autocomplete="off"
        list=${KNOWN_PLAYERS}
        value=${player.name}
        onInput=${(event) => onChange({ name: event.target.value })}
      />
      ${
        seated &&
        html`
          <${Select}
            class="seat-select"
            aria-label=${t("seat.of", { name: label })}
            options=${seats}
            value=${player.seat}
            onChange=${(seat) => onChange({ seat })}
          />
        `
      }
      ${
        onRemove &&
        html`<${Button} icon="close" look="plain" label=${t("players.remove", { name: label })} onClick=${onRemove} />`
      }
    </li>
  `;
}

const StartButtons = ({ app, game: { step }, start, disabled }) => html`
  ${step?.Shortcut && html`<${step.Shortcut} app=${app} start=${start} />`}
  <${Button} icon="play" look="primary large" type="submit" disabled=${disabled}>${t("players.start")}<//>
`;

export function PlayersStep({ app, plan, change, start }) {
  const game = GAMES[plan.game];
  const { players } = plan;
  const byPhotos = isByPhotos(app.state.camera);
  const seated = game.seated && !byPhotos;
  const cannotFilm = game.filmed && byPhotos;
  const known = useKnownPlayers();
  const names = players.map((player, place) => player.name.trim() || String(place + 1));
  const changePlayer = (place, changes) =>
    change({ players: players.map((each, at) => (at === place ? { ...each, ...changes } : each)) });
  const remove = (place) => change({ players: players.filter((_, at) => at !== place) });
  function chooseGame(name) {
    const missing = Math.max(0, GAMES[name].fewestPlayers - players.length);
    change({ game: name, players: [...players, ...Array.from({ length: missing }, newPlayer)] });
  }

  return html`
    <${Form} class="stack" onSubmit=${() => start()}>
      <${StepHead} title=${t("players.title")} lead=${t("players.lead")}>
        <${StartButtons} app=${app} game=${game} start=${start} disabled=${cannotFilm} />
      <//>
      ${known}
      <div class="game-choices" role="group" aria-label=${t("players.game")}>
        ${Object.entries(GAMES).map(
          ([name, { icon }]) => html`
            <button type="button" class="choice" aria-pressed=${name === plan.game} onClick=${() => chooseGame(name)}>
              <${Icon} name=${icon} />
              <strong>${t(`game.${name}`)}</strong>
              <span class="small-print">${t(`game.${name}.about`)}</span>
            </button>
          `,
        )}
      </div>
      ${cannotFilm && html`<${NotByPhotos} app=${app} />`}
      <div class="halves">
        <div class="stack">
          <div class="card stack">
            <h2>
              ${t("players")}
              <span class="small-print">${t(game.seated ? "players.youngest_first" : "players.in_order")}</span>
            </h2>
            <ol class="stack tight">
              ${players.map(
                (player, place) => html`
                  <${PlayerRow}
                    player=${player}
                    place=${place}
                    names=${names}
                    seated=${seated}
                    onChange=${(changes) => changePlayer(place, changes)}
                    onRemove=${players.length > game.fewestPlayers ? () => remove(place) : undefined}
                  />
                `,
              )}
            </ol>
            ${
              players.length < MOST_PLAYERS &&
              html`
                <${Button} icon="plus" onClick=${() => change({ players: [...players, newPlayer()] })}>
                  ${t("players.add")}
                <//>
              `
            }
          </div>
          ${seated && html`<${Rules} game=${game} plan=${plan} change=${change} />`}
        </div>
        ${
          seated
            ? html`
                <${SeatMap}
                  app=${app}
                  players=${players}
                  names=${names}
                  onSeat=${(place, seat) => changePlayer(place, { seat })}
                />
              `
            : html`<${Rules} game=${game} plan=${plan} change=${change} />`
        }
      </div>
    <//>
  `;
}

const Rules = ({ game: { Options }, plan, change }) =>
  Options
    ? html`
        <div class="card stack">
          <h2>${t("players.rules")}</h2>
          <${Options} plan=${plan} change=${change} />
        </div>
      `
    : null;
