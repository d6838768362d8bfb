// Taking files from a person, and giving them one.
import { Icon } from "../../shared/icons.js";
import { classes, html, useState } from "../../shared/ui.js";

export const PHOTOS = "image/*,.heic,.heif";

/** On a phone an input for photos also offers the phone's own camera. */
export function FileButton({ icon = "upload", look, folder, onFiles, children, ...input }) {
  function chosen({ target }) {
    if (target.files.length) onFiles([...target.files]);
    // Otherwise choosing the same file again would do nothing.
    target.value = "";
  }
  return html`
    <label class=${classes("button", look)}>
      <${Icon} name=${icon} />
      ${children}
      <input class="for-readers" type="file" webkitdirectory=${folder} onChange=${chosen} ...${input} />
    </label>
  `;
}

export function DropZone({ onFiles, children }) {
  const [hovered, setHovered] = useState(false);
  function dropped(event) {
    event.preventDefault();
    setHovered(false);
    if (event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
  }
  return html`
    <div
      class=${classes("drop-zone", hovered && "hovered")}
      onDrop=${dropped}
      onDragOver=${(event) => (event.preventDefault(), setHovered(true))}
      onDragLeave=${() => setHovered(false)}
    >
      ${children}
    </div>
  `;
}

export function saveAs(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
