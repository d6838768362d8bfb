// The players of earlier games, to pick a name from.
import { rememberColours } from "../../shared/players.js";
import { html } from "../../shared/ui.js";
import { useFetched } from "../requests.js";

export const KNOWN_PLAYERS = "known-players";

/** The list for inputs that name `KNOWN_PLAYERS`, the newest first. Whoever uses it also learns their colours. */
export function useKnownPlayers() {
  // No game is that old, so none is judged for the sake of a list of names.
  const [table] = useFetched("/api/players?to=1970-01-01");
  rememberColours(table?.colours);
  const names = Object.keys(table?.colours ?? {}).reverse();
  return html`<datalist id=${KNOWN_PLAYERS}>${names.map((name) => html`<option value=${name} />`)}</datalist>`;
}
