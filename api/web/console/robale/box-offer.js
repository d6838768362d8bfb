// Between turns: the questions about the box on which no points hang yet.
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { BoxQuestion } from "../parts/box-question.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { useFetched } from "../requests.js";

export function BoxOffer({ state }) {
  const [set, setSet] = useFetched("/api/set", [state.turn, state.over]);
  const [open, setOpen] = useState(false);
  if (!set?.question || state.questions.length) return null;
  return html`
    <${Button} icon="question" look="plain whole" onClick=${() => setOpen(true)}>
      ${t("box.offer", { count: set.questions_left })}
    <//>
    ${
      open &&
      html`
        <${Dialog} title=${t("box.title")} onClose=${() => setOpen(false)}>
          <${BoxQuestion} set=${set} onChanged=${(changed) => setOpen(Boolean((setSet(changed) ?? set).question))} />
        <//>
      `
    }
  `;
}
