import { address } from "../../shared/api.js";
import { html } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { LinkButton } from "./controls.js";

const FORMATS = ["sheet", "csv", "json"];

/** Polish and Swedish Excel split a CSV file at semicolons. */
const style = () => `lang=${language()}&separator=${language() === "en" ? "comma" : "semicolon"}`;

export const Exports = ({ game }) => html`
  <div class="row" role="group" aria-label=${t("export")}>
    ${FORMATS.map(
      (format) => html`
        <${LinkButton}
          icon="download"
          look="plain"
          download=""
          href=${address(`/api/games/${game.id}/export?format=${format}&${style()}`)}
        >
          ${t(`export.${format}`)}
        <//>
      `,
    )}
  </div>
`;
