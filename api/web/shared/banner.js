import { Icon } from "./icons.js";
import { fitWords, html } from "./ui.js";

/** One of the referee's calls. The console adds its buttons as children. */
export const Banner = ({ call: { tone, icon, points, title, detail, hint }, children }) => html`
  <div class="banner ${tone}">
    <span class="banner-sign" aria-hidden="true">
      ${points ? `+${points}` : html`<${Icon} name=${icon} />`}
    </span>
    <p class="banner-words">
      <strong style=${fitWords(title)}>${title}</strong>
      <span>${detail}</span>
      ${hint && html`<span class="banner-hint">${hint}</span>`}
    </p>
    ${children}
  </div>
`;
