// The line at the top of the table: a question, a foul, a worm just scored, or else whose turn it is.
import { address } from "../../shared/api.js";
import { Banner } from "../../shared/banner.js";
import { callsOf, foulCall, said } from "../../shared/calls.js";
import { Avatar, namesOf } from "../../shared/players.js";
import { speciesName } from "../../shared/species.js";
import { classes, fitWords, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "../parts/controls.js";
import { WinnerBanner } from "../parts/game-parts.js";
import { PlayedPiece, WormPicture, picturesInGame } from "../parts/piece.js";
import { AmendDialog } from "./amend.js";

const ABOUT_THE_READING = ["is_foul", "is_worm"];

/** Where the doubt is about one piece of a tile, that is what is asked, and the verdict follows from the answer. */
function asked({ piece, choices, ...question }) {
  const readings = choices.filter((choice) => choice.word);
  if (!piece) return [said(question), choices.filter((choice) => !choice.word)];
  const isAnEnd = readings.every((choice) => ["head", "tail"].includes(choice.word));
  return [t(piece.ask === "what" && !isAnEnd ? "ask.what_else" : `ask.${piece.ask}`), readings];
}

function ChoiceWords({ question, choice, pictures }) {
  if (!choice.word) return html`<span class="clipped">${choice.player ?? t(`choice.${choice.code}`)}</span>`;
  if (question.piece.ask !== "which_species") return t(`answer.${choice.word}`);
  return html`<${WormPicture} of=${pictures[choice.word]} /><span class="clipped">${speciesName(choice.word)}</span>`;
}

function Unrecorded({ advice }) {
  const { post } = useCorrecting();
  return html`
    <div class="banner question">
      <p class="banner-words"><strong>${said(advice)}</strong></p>
      <${Button} look="large" onClick=${() => post("/api/take-in")}>${t("take_in", advice.values)}<//>
    </div>
  `;
}

function Question({ question, pictures, onCorrect }) {
  const { post } = useCorrecting();
  const { evidence, piece } = question;
  const [words, choices] = asked(question);
  const answer = (choice) => post("/api/answer", { question: question.id, choice: choice.id });
  return html`
    <div class="banner question">
      ${evidence && piece && html`<${PlayedPiece} evidence=${evidence} piece=${piece} />`}
      ${evidence && !piece && html`<img src=${address(evidence)} alt=${t("evidence")} />`}
      <p class="banner-words"><strong>${words}</strong></p>
      <div class="row">
        ${choices.map(
          (choice, place) => html`
            <${Button} look="large" aria-keyshortcuts=${place + 1} onClick=${() => answer(choice)}>
              <${ChoiceWords} question=${question} choice=${choice} pictures=${pictures} />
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

function Foul({ foul, state, onCorrect }) {
  const { post } = useCorrecting();
  const allow = () => post(`/api/events/${foul.event}/amend`, { allowed: true });
  return html`
    <${Banner} call=${foulCall(foul, state)}>
      <div class="row">
        <${Button} aria-keyshortcuts="A" onClick=${allow}>${t("allow")}<//>
        <${Button} icon="edit" label=${t("amend")} onClick=${onCorrect} />
      </div>
    <//>
  `;
}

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
        <strong style=${fitWords(title)}>${title}</strong>
        <span>${detail}</span>
      </p>
      ${onStopPlacing && html`<${Button} onClick=${onStopPlacing}>${t("cancel")}<//>`}
    </div>
  `;
}

/** The newest question and foul, which wait for a person. `otherwise` is shown unless a foul has halted play. */
export function OpenMatters({ state, otherwise }) {
  const [amending, setAmending] = useState(null);
  const [question] = state.questions;
  const foul = state.violations.filter((each) => each.called && each.event !== question?.event).pop();
  const unrecorded = state.advice.find((each) => each.code === "unrecorded");
  const urgent = Boolean(question || foul);
  const correct = (about) => () => setAmending(about.event);
  return html`
    <div class=${classes("referee-says", urgent && "urgent")} role="status">
      ${
        question &&
        html`
          <${Question}
            key=${question.id}
            question=${question}
            pictures=${picturesInGame(state)}
            onCorrect=${() => setAmending(question.pictured ?? question.event)}
          />
        `
      }
      ${unrecorded && html`<${Unrecorded} advice=${unrecorded} />`}
      ${foul && html`<${Foul} key=${foul.event} foul=${foul} state=${state} onCorrect=${correct(foul)} />`}
      ${(state.over || !foul) && otherwise}
    </div>
    ${amending && html`<${AmendDialog} state=${state} id=${amending} onClose=${() => setAmending(null)} />`}
  `;
}

export function RefereeSays({ app, placing, onStopPlacing }) {
  const { state } = app;
  const call = callsOf(app.news).pop();
  function otherwise() {
    if (state.over) return html`<${WinnerBanner} app=${app} />`;
    if (call) return html`<${Banner} key=${call.key} call=${call} />`;
    return html`<${Turn} state=${state} placing=${placing} onStopPlacing=${onStopPlacing} />`;
  }
  return html`<${OpenMatters} state=${state} otherwise=${otherwise()} />`;
}
