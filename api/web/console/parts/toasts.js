// A short message that comes and goes: why something was refused, or that it was done.
import { html, useEffect, useState } from "../../shared/ui.js";
import { Note } from "./controls.js";

const SHOWN_MS = 7000;

/** The newest outlet speaks, because an open dialog covers the page's own. */
const outlets = [];

export const toast = (text, tone = "bad") => outlets[outlets.length - 1]?.({ text, tone });

export const clearToast = () => outlets.forEach((outlet) => outlet(null));

export function Toasts() {
  const [shown, setShown] = useState(null);
  useEffect(() => {
    outlets.push(setShown);
    return () => outlets.splice(outlets.indexOf(setShown), 1);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setShown(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return html`
    <div class="toasts" role="alert">
      ${shown && html`<${Note} tone=${shown.tone}>${shown.text}<//>`}
    </div>
  `;
}
