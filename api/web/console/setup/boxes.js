// The family's boxes: the one in use can be named, and another chosen.
import { address } from "../../shared/api.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, Field, Form } from "../parts/controls.js";
import { send } from "../requests.js";

const LONGEST_NAME = 40;

function BoxName({ box, onChanged }) {
  const [name, setName] = useState(box.name);
  const save = async () => onChanged(await send("PUT", "/api/set/name", { name }));
  return html`
    <${Form} class="row unbroken bottom" onSubmit=${save}>
      <div class="grow">
        <${Field} label=${t("box.name")}>
          <input
            maxlength=${LONGEST_NAME}
            placeholder=${t("box.nth", { number: box.box })}
            value=${name}
            onInput=${({ target }) => setName(target.value)}
          />
        <//>
      </div>
      ${name !== box.name && html`<${Button} type="submit" look="primary">${t("save")}<//>`}
    <//>
  `;
}

export function Boxes({ set, onChanged }) {
  const inUse = set.boxes.find((each) => each.box === set.box);
  const choice = ({ box, name, designs, picture }) => html`
    <button
      key=${box}
      type="button"
      class="choice box"
      aria-pressed=${box === set.box}
      onClick=${async () => onChanged(await send("PUT", "/api/set/box", { box }))}
    >
      <img src=${address(picture)} alt="" />
      <strong class="clipped">${name || t("box.nth", { number: box })}</strong>
      <span class="small-print">${t("designs", { count: designs })}</span>
    </button>
  `;
  if (!set.boxes.length) return null;
  return html`
    <section class="card stack" aria-label=${t("boxes")}>
      ${set.boxes.some((each) => each !== inUse) && [set.boxes.map(choice), html`<p class="small-print">${t("boxes.about")}</p>`]}
      ${inUse && html`<${BoxName} key=${`${inUse.box} ${inUse.name}`} box=${inUse} onChanged=${onChanged} />`}
    </section>
  `;
}
