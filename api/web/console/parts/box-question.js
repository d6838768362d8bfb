// The one question about the box that would settle most, put so that a child can answer it.
import { html, useEffect, useRef } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { post } from "../requests.js";
import { Button } from "./controls.js";
import { PiecePicture } from "./piece.js";

/** Two sides of one tile are shown on one picture, and two worms on one each. */
const pictured = ({ ask, pieces }) =>
  ask === "joined"
    ? [{ picture: pieces[0].picture, sides: pieces.map((piece) => piece.side) }]
    : pieces.map(({ picture, side }) => ({ picture, sides: [side] }));

export function BoxQuestion({ set, onChanged }) {
  const { question } = set;
  const card = useRef();
  useEffect(() => void card.current.scrollIntoView({ block: "nearest" }), []);
  const answer = async (word) => onChanged(await post("/api/set/answer", { question: question.id, answer: word }));
  // The first two are the answers that the question names. The others are for when it is mistaken.
  const button = (word, place) => html`
    <${Button} key=${word} look=${place < 2 ? "large primary" : ""} aria-keyshortcuts=${place + 1} onClick=${() => answer(word)}>
      ${t(`answer.${word}`)}
    <//>
  `;
  const buttons = question.answers.map(button);
  return html`
    <section ref=${card} class="card box-question" aria-live="polite">
      <span class="pill asking">${t("box.questions_left", { count: set.questions_left })}</span>
      <h2>${t(`ask.${question.ask}`)}</h2>
      <div class="row centred unbroken">${pictured(question).map((each) => html`<${PiecePicture} ...${each} />`)}</div>
      <div class="row centred">${buttons.slice(0, 2)}</div>
      <div class="row centred">${buttons.slice(2)}</div>
    </section>
  `;
}
