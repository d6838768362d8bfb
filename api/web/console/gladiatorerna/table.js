// A match of Gladiatorerna: what is being played, by whom and how, and what comes next.
import { namesOf } from "../../shared/players.js";
import { Roles, Tallies, currentHeat } from "../../shared/roles.js";
import { html } from "../../shared/ui.js";
import { listed, t } from "../../shared/words.js";
import { Exports } from "../parts/exports.js";
import { Scoreboard, UndoRedo, WinnerBanner } from "../parts/game-parts.js";
import { post } from "../requests.js";
import { CAMERA_FORMS } from "./by-camera.js";
import { EntryForm } from "./entry-form.js";
import { Programme } from "./programme.js";

function Heat({ app, match, heat }) {
  const enter = (answers) => post("/api/match/steps", { heat: heat.number, answers });
  const Form = CAMERA_FORMS[heat.form.camera] ?? EntryForm;
  const turnedRound = "steps" in heat.tallies && match.wrong_guess_moves;
  return html`
    <section class="card heat-now game-now" aria-label=${heat.event.title}>
      <div class="row apart">
        <div>
          <p class="overline">${t("match.heat_of", { number: heat.number, total: match.heats.length })}</p>
          <h2>${heat.event.title}</h2>
        </div>
        <${Roles} heat=${heat} match=${match} names=${namesOf(app.state)} />
      </div>
      <p class="soft">${t(`rules.${heat.event.name}`)}</p>
      ${turnedRound && html`<p class="note warning">${t("wrong_guess_moves.on")}</p>`}
      <${Tallies} heat=${heat} />
      <${Form} app=${app} form=${heat.form} heat=${heat} onSubmit=${enter} />
    </section>
  `;
}

function NextUp({ match }) {
  const next = match.heats.find((heat) => heat.number > match.current && !heat.is_over);
  if (!next) return null;
  return html`
    <section class="card next-up" aria-label=${t("match.next")}>
      <p class="overline">${t("match.next")}</p>
      <h3>${next.event.title}</h3>
      <p class="soft">
        ${
          next.roles.gladiators.length
            ? t("match.against", {
                challengers: listed(next.roles.challengers),
                gladiators: listed(next.roles.gladiators),
              })
            : t("match.two_best")
        }
      </p>
    </section>
  `;
}

export function MatchTable({ app }) {
  const { state } = app;
  const match = state.gladiatorerna;
  const heat = currentHeat(match);
  return html`
    <div class="game-layout match-layout">
      <div class="game-main">
        ${
          heat
            ? html`<${Heat} key=${heat.number} app=${app} match=${match} heat=${heat} />`
            : html`<div class="referee-says" role="status"><${WinnerBanner} app=${app} /></div>`
        }
        <${Programme} match=${match} state=${state} />
      </div>
      <div class="game-side">
        <section class="card stack game-scores" aria-label=${t("scores")}>
          <${Scoreboard}
            state=${state}
            order=${match.standings.map((standing) => standing.player)}
            playing=${heat?.roles.challengers ?? []}
            tagOf=${(name) => match.finalists.includes(name) && t("role.finalist")}
          />
          <div class="row unbroken"><${UndoRedo} state=${state} /></div>
        </section>
        ${heat && html`<${NextUp} match=${match} />`}
        <div class="game-extra"><${Exports} game=${state.game} /></div>
      </div>
    </div>
  `;
}
