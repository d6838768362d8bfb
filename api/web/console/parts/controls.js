// The console's small controls.
import { Icon } from "../../shared/icons.js";
import { classes, html, useState } from "../../shared/ui.js";

/** `look` is any of primary, plain, danger and large. A button with a `label` shows its icon alone. */
export function Button({ icon, label, look, onClick, children, ...rest }) {
  const [busy, setBusy] = useState(false);
  // While its request is under way a button ignores taps, so that a double tap does not end two turns.
  async function press() {
    if (busy) return;
    const work = onClick?.();
    if (!(work instanceof Promise)) return;
    setBusy(true);
    await work.finally(() => setBusy(false));
  }
  return html`
    <button
      type="button"
      class=${classes("button", look, label && "icon-only")}
      aria-label=${label}
      title=${label}
      aria-busy=${busy}
      onClick=${press}
      ...${rest}
    >
      ${icon && html`<${Icon} name=${icon} />`}${children}
    </button>
  `;
}

export const LinkButton = ({ icon, look, children, ...rest }) => html`
  <a class=${classes("button", look)} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </a>
`;

export const Field = ({ label, hint, children }) => html`
  <label class="field">
    <span>${label}</span>
    ${children}${hint && html`<span class="small-print">${hint}</span>`}
  </label>
`;

/** `options` is a list of [value, words], here and in `Segmented`. */
export const Select = ({ options, value, onChange, ...rest }) => html`
  <select onChange=${(event) => onChange(options[event.target.selectedIndex][0])} ...${rest}>
    ${options.map(([each, words]) => html`<option value=${String(each)} selected=${each === value}>${words}</option>`)}
  </select>
`;

export const Segmented = ({ label, options, value, onChange }) => html`
  <div class="segmented" role="group" aria-label=${label}>
    ${options.map(
      ([each, words]) => html`
        <button type="button" aria-pressed=${each === value} onClick=${() => onChange(each)}>${words}</button>
      `,
    )}
  </div>
`;

export const Switch = ({ label, hint, checked, onChange, disabled }) => html`
  <label class="switch">
    <input
      type="checkbox"
      role="switch"
      checked=${checked}
      disabled=${disabled}
      onChange=${(event) => onChange(event.target.checked)}
    />
    <span>
      ${label}${hint && html`<small>${hint}</small>`}
    </span>
  </label>
`;

const NOTE_ICONS = { good: "check", warning: "alert", bad: "alert", asking: "question" };

/** `tone` is good, warning, bad or asking. */
export const Note = ({ tone, children, ...rest }) => html`
  <div class=${classes("note", tone)} ...${rest}>
    <${Icon} name=${NOTE_ICONS[tone]} />
    ${children}
  </div>
`;

export const Busy = ({ children }) => html`
  <p class="row unbroken soft" role="status">
    <span class="spinner" />
    ${children}
  </p>
`;

/** Calls `onSubmit` instead of leaving the page. */
export const Form = ({ onSubmit, children, ...rest }) => html`
  <form onSubmit=${(event) => (event.preventDefault(), onSubmit())} ...${rest}>${children}</form>
`;
