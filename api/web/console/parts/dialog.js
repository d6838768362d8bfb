import { classes, html, useLayoutEffect, useRef } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "./controls.js";
import { Toasts } from "./toasts.js";

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }) {
  const element = useRef();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    // Closing it, rather than only removing it, hands the focus back to whatever opened it.
    return () => dialog.close();
  }, []);
  return html`
    <dialog
      ref=${element}
      class=${classes(wide && "wide")}
      aria-label=${title}
      onCancel=${(event) => event.target === element.current && (event.preventDefault(), onClose())}
    >
      <div class="stack">
        <div class="row apart unbroken">
          <h2>${title}</h2>
          <${Button} icon="close" look="plain" label=${t("close")} onClick=${onClose} />
        </div>
        ${children}
      </div>
      <${Toasts} />
    </dialog>
  `;
}

export function Confirm({ title, action, onConfirm, onClose, children }) {
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>${children}</p>
      <div class="row end">
        <${Button} onClick=${onClose}>${t("cancel")}<//>
        <${Button} look="primary" onClick=${async () => (await onConfirm()) && onClose()}>${action}<//>
      </div>
    <//>
  `;
}
