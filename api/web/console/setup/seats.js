// Dragging names to the sides of the camera's picture. The list of players does the same without a pointer.
import { Avatar } from "../../shared/players.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView } from "../parts/camera.js";

export const SEATS = ["bottom", "left", "top", "right"];

/** Where a seat of one picture is in another. Each has the settings `mirror`, which comes first, and `rotate`. */
export function turnedSeat(seat, from, to) {
  if (!seat) return null;
  const unturned = SEATS.indexOf(seat) - from.rotate / 90;
  return SEATS.at(((from.mirror === to.mirror ? unturned : -unturned) + to.rotate / 90) % SEATS.length);
}

/** The seat under the pointer: null for the bench, undefined for neither. */
function seatAt({ clientX, clientY }) {
  const zone = document.elementsFromPoint(clientX, clientY).find((element) => "seat" in element.dataset);
  return zone && (zone.dataset.seat || null);
}

export function SeatMap({ app, players, names, onSeat }) {
  // Pointer events rather than HTML's drag and drop, which does not work under a finger.
  const [drag, setDrag] = useState(null);

  function grab(event, place) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ place, from: [event.clientX, event.clientY], by: [0, 0] });
  }
  const move = (event) =>
    setDrag(
      (now) => now && { ...now, by: [event.clientX - now.from[0], event.clientY - now.from[1]], over: seatAt(event) },
    );
  function drop(event, place) {
    if (seatAt(event) !== undefined) onSeat(place, seatAt(event));
    setDrag(null);
  }

  const chip = (place) => html`
    <span
      key=${place}
      class=${classes("name-chip", drag?.place === place && "held")}
      style=${{ transform: drag?.place === place ? `translate(${drag.by[0]}px, ${drag.by[1]}px)` : "" }}
      onPointerDown=${(event) => grab(event, place)}
      onPointerMove=${move}
      onPointerUp=${(event) => drop(event, place)}
      onPointerCancel=${() => setDrag(null)}
    >
      <${Avatar} name=${names[place]} place=${place} />
      <span class="clipped">${players[place].name.trim() || t("players.nth", { number: place + 1 })}</span>
    </span>
  `;

  const zone = (seat) => {
    const here = players.flatMap((player, place) => (player.seat === seat ? [place] : []));
    return html`
      <div class=${classes("seat", `seat-${seat ?? "none"}`, drag?.over === seat && "hovered")} data-seat=${seat ?? ""}>
        ${here.length ? here.map(chip) : html`<span class="small-print">${t(`seat.${seat ?? "none"}`)}</span>`}
      </div>
    `;
  };

  return html`
    <div class="card stack">
      <h2>${t("seats")}</h2>
      <p class="soft">${t("seats.about")}</p>
      ${zone(null)}
      <div class="seat-map">
        ${SEATS.map(zone)}
        <div class="seat-table"><${CameraView} app=${app} /></div>
      </div>
    </div>
  `;
}
