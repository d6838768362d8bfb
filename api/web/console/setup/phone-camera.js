// The camera step's part for a phone: choosing how to use it, and pairing it.
import { address } from "../../shared/api.js";
import { Icon } from "../../shared/icons.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { PHOTO_A_TURN } from "../parts/camera.js";
import { Button, Note } from "../parts/controls.js";
import { Copyable } from "../parts/copyable.js";
import { usePhoneLink } from "../parts/phone-link.js";
import { send } from "../requests.js";
import { Mounts, WarningSteps } from "./phone-drawings.js";

export const BROWSER = "browser";

const WAYS = [
  { source: BROWSER, icon: "phone", name: "live" },
  { source: PHOTO_A_TURN, icon: "photo", name: "photos" },
];

/** `onChoose(source)` resolves once the source has been changed. */
export function PhoneWays({ kind, onChoose, onPaired }) {
  async function choose(source) {
    await send("PUT", "/api/phone", { on: true, for_camera: true });
    await onChoose(source);
    onPaired();
  }
  // To the referee this is the same source as a phone, so only the page knows that the phone is done with.
  async function chooseThisComputer() {
    await onChoose(BROWSER);
    if ((await send("GET", "/api/phone"))?.for_camera) await send("PUT", "/api/phone", { on: false });
    onPaired();
  }
  return html`
    <div class="card stack phone-ways">
      ${WAYS.map(
        ({ source, icon, name }) => html`
          <button type="button" class="choice" aria-pressed=${kind === source} onClick=${() => choose(source)}>
            <${Icon} name=${icon} />
            <strong>${t(`way.${name}`)}</strong>
            <span class="small-print">${t(`way.${name}.about`)}</span>
          </button>
        `,
      )}
      <a href="/camera" target="referee-camera" onClick=${chooseThisComputer}>${t("way.here")}</a>
    </div>
  `;
}

/** The QR code that takes a phone to the camera's page, or for photos to the console. */
export function Pairing({ kind, reasons = [] }) {
  const { phone, listening, change, chooser } = usePhoneLink(reasons, { forCamera: true });
  if (!phone) return null;
  if (!phone.on) {
    return html`
      <div class="stack">
        ${chooser}
        <${Button} icon="phone" look="primary large" onClick=${() => change({ on: true })}>${t("phone.switch")}<//>
      </div>
    `;
  }
  const [url, qr] = kind === BROWSER ? [phone.camera_url, phone.camera_qr] : [phone.url, phone.qr];
  if (!url) return html`<${Note} tone="bad">${t("pairing.no_certificate")}<//>`;
  return html`
    <div class="pairing">
      <img class="qr" src=${address(`${qr}?for=${listening}`)} key=${url} alt=${t("phone.qr")} />
      <div class="stack">
        <h2>${t("pairing.title")}</h2>
        <p class="soft">${t(kind === BROWSER ? "pairing.live" : "pairing.photos")}</p>
        <${Copyable} label=${t("phone.address")} text=${url} />
        ${chooser}
        <p class="small-print">${t("pairing.trouble")}</p>
      </div>
    </div>
  `;
}

export const WarningExplained = () => html`
  <section class="card stack" aria-label=${t("warning.title")}>
    <h2>${t("warning.title")}</h2>
    <p class="soft">${t("warning.why")}</p>
    <${WarningSteps} />
  </section>
`;

export const MountsExplained = () => html`
  <section class="card stack" aria-label=${t("mount.title")}>
    <h2>${t("mount.title")}</h2>
    <p class="soft">${t("mount.about")}</p>
    <${Mounts} />
  </section>
`;
