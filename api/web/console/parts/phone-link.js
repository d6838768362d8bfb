// The phone's link, as the camera step and Settings both switch it.
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { send, useFetched } from "../requests.js";
import { Field, Select } from "./controls.js";

/** Gives { phone, listening, change, chooser }. An address that is chosen while the link is off waits until it is on. */
export function usePhoneLink(reasons, { forCamera }) {
  const [phone, setPhone] = useFetched("/api/phone", reasons);
  const [chosen, setChosen] = useState(null);
  const listening = phone?.url && new URL(phone.url).hostname;

  async function change(wish) {
    const answer = await send("PUT", "/api/phone", { address: listening ?? chosen, for_camera: forCamera, ...wish });
    // After a refusal a switch must spring back.
    setPhone(answer ?? { ...phone });
  }

  const choose = (address) =>
    phone.on ? change({ on: true, address, for_camera: phone.for_camera }) : setChosen(address);
  const chooser =
    phone?.addresses.length > 1 &&
    html`
      <${Field} label=${t("phone.network")}>
        <${Select}
          options=${[...(phone.on ? [] : [[null, t("phone.any_network")]]), ...phone.addresses.map((each) => [each, each])]}
          value=${listening ?? chosen}
          onChange=${choose}
        />
      <//>
    `;
  return { phone, listening, change, chooser };
}
