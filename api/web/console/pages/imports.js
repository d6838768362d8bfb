// Making a game of a video, or of a folder of photos, while the game in play goes on.
import { request } from "../../shared/api.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { GAMES } from "../games.js";
import { Busy, Button, Field, Form, LinkButton, Note, Segmented, Select, Switch } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { FileButton } from "../parts/files.js";
import { explained, send, useFetched } from "../requests.js";
import { SEATS } from "../setup/seats.js";

const VIDEOS = "video/*,.mkv,.mjpeg,.ts";
const PHOTO = /\.(jpe?g|jfif|png|webp|bmp|tiff?|hei[cf])$/i;
const MOST_PLAYERS = 4;
const ASK_EVERY_MS = 500;

const isUnderWay = (job) => ["waiting", "running"].includes(job.status);

function Players({ players, seated, onChange }) {
  const seats = [[null, t("seat.none")], ...SEATS.map((seat) => [seat, t(`seat.${seat}`)])];
  const change = (place, more) => onChange(players.map((each, at) => (at === place ? { ...each, ...more } : each)));
  return players.map(({ name, seat }, place) => {
    const label = t("players.nth", { number: place + 1 });
    return html`
      <div class="field-pair">
        <input
          aria-label=${label}
          placeholder=${label}
          maxlength="40"
          value=${name}
          onInput=${({ target }) => change(place, { name: target.value })}
        />
        ${
          seated &&
          html`
            <${Select}
              aria-label=${t("seat.of", { name: label })}
              options=${seats}
              value=${seat}
              onChange=${(chosen) => change(place, { seat: chosen })}
            />
          `
        }
      </div>
    `;
  });
}

function ImportDialog({ files, onBegun, onClose }) {
  const arePhotos = files.every((file) => PHOTO.test(file.name));
  const nobody = Array.from({ length: MOST_PLAYERS }, () => ({ name: "", seat: null }));
  const [plan, setPlan] = useState({ game: "robale", players: nobody, ...GAMES.robale.rules });
  const [extras, setExtras] = useState({ photo_a_turn: false, start: 0 });
  const [sending, setSending] = useState(false);
  const { Options, seated, fewestPlayers } = GAMES[plan.game];
  const change = (more) => setPlan({ ...plan, ...more });
  const players = plan.players
    .map((each, place) => ({ ...each, name: each.name.trim() || (place < fewestPlayers && t("players.nth", { number: place + 1 })) }))
    .filter((each) => each.name);
  async function begin() {
    const form = new FormData();
    Object.entries({ plan: JSON.stringify({ ...plan, players }), ...extras }).forEach((field) => form.append(...field));
    files.forEach((file) => form.append("footage", file, file.name));
    setSending(true);
    const job = await send("POST", "/api/imports", form);
    setSending(false);
    if (job) (onBegun(), onClose());
  }
  return html`
    <${Dialog} title=${t("import.title")} onClose=${onClose}>
      <${Form} class="stack" onSubmit=${begin}>
        <p class="soft clipped">${arePhotos ? t("import.photo_count", { count: files.length }) : files[0].name}</p>
        ${
          arePhotos
            ? html`
                <${Switch}
                  label=${t("import.photo_a_turn")}
                  hint=${t("import.photo_a_turn_hint")}
                  checked=${extras.photo_a_turn}
                  onChange=${(on) => setExtras({ ...extras, photo_a_turn: on })}
                />
              `
            : html`
                <${Segmented}
                  label=${t("players.game")}
                  options=${["robale", "attackboll"].map((game) => [game, t(`game.${game}`)])}
                  value=${plan.game}
                  onChange=${(game) => change({ game })}
                />
              `
        }
        <h3>${t("players")} <span class="small-print">${t("players.in_order")}</span></h3>
        <${Players} players=${plan.players} seated=${seated} onChange=${(typed) => change({ players: typed })} />
        ${Options && html`<${Options} plan=${{ ...plan, players }} change=${change} />`}
        ${
          plan.game === "attackboll" &&
          html`
            <${Field} label=${t("import.start")}>
              <input
                type="number"
                required
                min="0"
                step="any"
                value=${extras.start}
                onInput=${({ target }) => setExtras({ ...extras, start: target.value })}
              />
            <//>
          `
        }
        <div class="row end">
          ${sending && html`<${Busy}>${t("import.sending")}<//>`}
          <${Button} icon="play" look="primary" type="submit" disabled=${sending}>${t("import.begin")}<//>
        </div>
      <//>
    <//>
  `;
}

const Job = ({ job, onForget }) => html`
  <li class="stack tight">
    <div class="row unbroken">
      <strong class="clipped grow">${job.name}</strong>
      ${job.status !== "failed" && html`<span class="soft" role="status">${t(`import.${job.status}`)}</span>`}
      ${job.game_id && html`<${LinkButton} look="primary" href="#/games/${job.game_id}">${t("import.open")}<//>`}
      <${Button} icon="close" look="plain" label=${t(isUnderWay(job) ? "cancel" : "close")} onClick=${onForget} />
    </div>
    ${isUnderWay(job) && html`<progress aria-label=${job.name} value=${job.progress ?? undefined} />`}
    ${job.error && html`<${Note} tone="bad">${explained(job.error)}<//>`}
  </li>
`;

/** `onKept` hears whenever there is another game. */
export function Imports({ connection, onKept }) {
  const [files, setFiles] = useState(null);
  const [begun, setBegun] = useState(0);
  const [list, setList] = useFetched("/api/imports", [connection, begun]);
  const jobs = list?.imports ?? [];
  const [isBusy, done] = [jobs.some(isUnderWay), jobs.filter((job) => job.game_id).length];
  useEffect(() => {
    // The page already says when the referee is away.
    const timer = isBusy && setInterval(() => request("GET", "/api/imports").then(setList, () => {}), ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [isBusy]);
  useEffect(() => void (done && onKept()), [done]);
  const photosOf = (chosen) => chosen.filter((file) => PHOTO.test(file.name) && !file.name.startsWith("."));
  const takeFolder = (chosen) => setFiles(photosOf(chosen).length ? photosOf(chosen) : chosen);
  const forget = async ({ id }) => setList(await send("DELETE", `/api/imports/${id}`));
  return html`
    <section class="card stack imports" aria-label=${t("import.title")}>
      <div class="row apart">
        <div>
          <h2>${t("import.title")}</h2>
          <p class="soft">${t("import.about")}</p>
        </div>
        <div class="row">
          <${FileButton} accept=${VIDEOS} onFiles=${setFiles}>${t("import.video")}<//>
          <${FileButton} icon="photo" folder multiple onFiles=${takeFolder}>${t("import.photos")}<//>
        </div>
      </div>
      ${
        jobs.length > 0 &&
        html`<ul class="stack">${jobs.map((job) => html`<${Job} key=${job.id} job=${job} onForget=${() => forget(job)} />`)}</ul>`
      }
      ${files && html`<${ImportDialog} files=${files} onBegun=${() => setBegun(begun + 1)} onClose=${() => setFiles(null)} />`}
    </section>
  `;
}
