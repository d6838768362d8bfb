// A game's worms and fouls as chapters, to paste under its video.
import { address } from "../../shared/api.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { Field } from "../parts/controls.js";
import { Copyable } from "../parts/copyable.js";

/** Seconds, m:ss or h:mm:ss, as a video's player shows them, of less than a day. */
const TIME = "(([01]?\\d|2[0-2]):)?\\d{1,2}:[0-5]\\d|\\d{1,4}";

/** That YouTube takes. */
const FEWEST = 3;

const secondsOf = (time) => time.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);

export function Chapters({ id, newest }) {
  const [start, setStart] = useState("0:00");
  const [text, setText] = useState("");
  const path = `/api/games/${id}/chapters?start=${secondsOf(start)}&lang=${language()}`;
  useEffect(() => {
    let wanted = true;
    fetch(address(path))
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "")
      .then((chapters) => wanted && setText(chapters));
    return () => (wanted = false);
  }, [path, newest]);
  return html`
    <section class="card stack chapters" aria-label=${t("chapters")}>
      <h2>${t("chapters")}</h2>
      <p class="soft">${t("chapters.about")}</p>
      <${Field} label=${t("chapters.start")}>
        <input
          required
          pattern=${TIME}
          title="12:30"
          defaultValue="0:00"
          onChange=${({ target }) => target.reportValidity() && setStart(target.value)}
        />
      <//>
      <${Copyable} label=${t("chapters")} text=${text} rows="8" />
      ${text && text.trim().split("\n").length < FEWEST && html`<p class="small-print">${t("chapters.too_few")}</p>`}
    </section>
  `;
}
