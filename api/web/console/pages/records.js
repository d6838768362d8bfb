// The table of players: games played and won, and their worms, between two dates.
import { address } from "../../shared/api.js";
import { Avatar } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { GAMES } from "../games.js";
import { Field, LinkButton, Select } from "../parts/controls.js";
import { useFetched } from "../requests.js";

const COLUMNS = ["played", "won", "average_points", "average_worm", "longest_worm"];

/** The table, and what to pass to `Records`. It is fetched again when `reasons` change. */
export function useRecords(reasons) {
  const [filter, setFilter] = useState({ from: "", to: "", game: "" });
  const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value));
  const [table] = useFetched(`/api/players?${query}`, reasons);
  return { table, query, filter, change: (changes) => setFilter({ ...filter, ...changes }) };
}

const Row = ({ record }) => html`
  <tr>
    <th scope="row">
      <span class="row unbroken"><${Avatar} name=${record.name} place=${record.colour} />${record.name}</span>
    </th>
    ${COLUMNS.map((column) => html`<td>${record[column]?.toLocaleString(language()) ?? "–"}</td>`)}
  </tr>
`;

export function Records({ table, query, filter, change }) {
  const day = (end) => html`
    <${Field} label=${t(`records.${end}`)}>
      <input
        type="date"
        max="9999-12-31"
        value=${filter[end]}
        onChange=${({ target }) => change({ [end]: target.value })}
      />
    <//>
  `;
  const games = [["", t("records.all_games")], ...Object.keys(GAMES).map((game) => [game, t(`game.${game}`)])];
  const csv = address(`/api/players?${query}&format=csv&lang=${language()}`);
  return html`
    <section class="card stack records" aria-label=${t("records")}>
      <div class="row bottom">
        <h2 class="grow whole">${t("records")}</h2>
        <${Field} label=${t("records.game")}>
          <${Select} options=${games} value=${filter.game} onChange=${(game) => change({ game })} />
        <//>
        ${day("from")}${day("to")}
        <${LinkButton} icon="download" download="" href=${csv} aria-label=${t("records.csv")}>CSV<//>
      </div>
      <div class="scrolls-sideways" tabindex="0" role="group" aria-label=${t("records")}>
        <table>
          <thead>
            <tr>
              ${["name", ...COLUMNS].map((column) => html`<th scope="col">${t(`records.${column}`)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${table.players.map((record) => html`<${Row} key=${record.name} record=${record} />`)}
          </tbody>
        </table>
      </div>
      ${!table.players.length && html`<p class="soft">${t("records.none")}</p>`}
    </section>
  `;
}
