import { html } from "../../shared/ui.js";

/** A step's heading, with the buttons that lead on from it as children. */
export const StepHead = ({ title, lead, children }) => html`
  <div class="step-head">
    <div>
      <h1>${title}</h1>
      <p class="lead">${lead}</p>
    </div>
    <div class="row">${children}</div>
  </div>
`;
