// The line at the top of the table: a question, a foul, a worm just scored, or else whose turn it is.
import { address } from "../../shared/api.js";
import { Banner } from "../../shared/banner.js";
import { callsOf, foulCall, said } from "../../shared/calls.js";
import { Avatar, namesOf } from "../../shared/players.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { WinnerBanner } from "../parts/game-parts.js";
import { post } from "../requests.js";
import { AmendDialog, amend } from "./amend.js";

const ABOUT_THE_READING = ["is_foul", "is_worm"];

function Question({ question, onCorrect }) {
  const answer = (choice) => post("/api/answer", { question: question.id, choice: choice.id });
  return html`
    <div class="banner question">
      ${question.evidence && html`<img src=${address(question.evidence)} alt=${t("evidence")} />`}
      <p class="banner-words"><strong>${said(question)}</strong></p>
      <div class="row">
        ${question.choices.map(
          (choice, place) => html`
            <${Button} look="large" aria-keyshortcuts=${place + 1} onClick=${() => answer(choice)}>
              <span class="clipped">${choice.player ?? t(`choice.${choice.code}`)}</span>
            <//>
          `,
        )}
        ${
          ABOUT_THE_READING.includes(question.code) &&
          html`<${Button} icon="edit" look="large" label=${t("misread")} onClick=${onCorrect} />`
        }
      </div>
    </div>
  `;
}

const Foul = ({ foul, onCorrect }) => html`
  <${Banner} call=${foulCall(foul)}>
    <div class="row">
      <${Button} aria-keyshortcuts="A" onClick=${() => amend(foul.event, { allowed: true })}>${t("allow")}<//>
      <${Button} icon="edit" label=${t("amend")} onClick=${onCorrect} />
    </div>
  <//>
`;

function turnWords({ tiles, turn, robale }, placing) {
  if (!tiles.length) return [t("turn.start"), t(placing ? "turn.by_hand" : "turn.start_hint")];
  const hint = robale.laid_this_turn ? "turn.second" : "turn.first";
  return [t("turn.of", { name: turn }), t(placing ? "turn.by_hand" : hint)];
}

function Turn({ state, placing, onStopPlacing }) {
  const [title, detail] = turnWords(state, placing);
  return html`
    <div class="banner turn">
      ${state.turn && html`<${Avatar} name=${state.turn} names=${namesOf(state)} />`}
      <p class="banner-words">
        <strong>${title}</strong>
        <span>${detail}</span>
      </p>
      ${onStopPlacing && html`<${Button} onClick=${onStopPlacing}>${t("cancel")}<//>`}
    </div>
  `;
}

export function RefereeSays({ app, placing, onStopPlacing }) {
  const { state } = app;
  const [amending, setAmending] = useState(null);
  const [question] = state.questions;
  const foul = state.violations.filter((each) => each.called && each.event !== question?.event).pop();
  const call = callsOf(app.news).pop();
  const urgent = Boolean(question || foul);
  const correct = (about) => () => setAmending(about.event);

  function otherwise() {
    if (state.over) return html`<${WinnerBanner} app=${app} />`;
    if (call) return html`<${Banner} key=${call.key} call=${call} />`;
    return html`<${Turn} state=${state} placing=${placing} onStopPlacing=${onStopPlacing} />`;
  }
  return html`
    <div class=${classes("referee-says", urgent && "urgent")} role="status">
      ${question && html`<${Question} key=${question.id} question=${question} onCorrect=${correct(question)} />`}
      ${foul && html`<${Foul} key=${foul.event} foul=${foul} onCorrect=${correct(foul)} />`}
      ${(state.over || !urgent) && otherwise()}
    </div>
    ${amending && html`<${AmendDialog} state=${state} id=${amending} onClose=${() => setAmending(null)} />`}
  `;
}
