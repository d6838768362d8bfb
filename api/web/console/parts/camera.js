// The camera's picture. It is fetched a frame at a time, since a browser allows only six open streams in all its tabs.
import { fetchPicture } from "../../shared/api.js";
import { svgPoints } from "../../shared/geometry.js";
import { Icon } from "../../shared/icons.js";
import { html, useEffect, useRef } from "../../shared/ui.js";
import { t, translated } from "../../shared/words.js";

/** About ten pictures a second: lively enough to aim by, and light on the referee. */
const FRAME_PAUSE_MS = 90;
const RETRY_MS = 1500;
const WIDEST_PX = 1280;

export const hasPicture = (camera) => Boolean(camera.size) && camera.status !== "none";

export const PHOTO_A_TURN = "photo-a-turn";
export const isByPhotos = (camera) => camera.kind === PHOTO_A_TURN;

/** Whether the picture is of the table as it is now, which the last turn's photo is not. */
export const isFilming = (camera) => hasPicture(camera) && !isByPhotos(camera);

/** Keeps showing the newest picture at `path`, and holds the last one while `paused`. */
export function LivePicture({ path, label, paused, pauseMs = FRAME_PAUSE_MS }) {
  const canvas = useRef();
  useEffect(() => {
    let timer;
    let wanted = true;
    async function refresh() {
      const element = canvas.current;
      const width = Math.min(WIDEST_PX, Math.max(320, Math.round(element.clientWidth * devicePixelRatio)));
      const picture = !document.hidden && (await fetchPicture(`${path}?width=${width}&if_any=true`));
      if (picture && wanted) {
        Object.assign(element, { width: picture.width, height: picture.height });
        element.getContext("bitmaprenderer").transferFromImageBitmap(picture);
      }
      if (wanted) timer = setTimeout(refresh, picture ? pauseMs : RETRY_MS);
    }
    if (!paused) refresh();
    return () => ((wanted = false), clearTimeout(timer));
  }, [path, paused, pauseMs]);
  return html`<canvas ref=${canvas} role="img" aria-label=${label} />`;
}

/** A frame of the picture's own shape, in which children lie over the picture. */
export const Framed = ({ size: [width, height], children }) => html`
  <div class="framed" style=${{ "--shape": `${width / height}` }}>${children}</div>
`;

/** Dims what lies outside the play area. */
function PlayArea({ camera: { size, play_area: area } }) {
  const corners = svgPoints(area.map(([x, y]) => [x * size[0], y * size[1]]));
  return html`
    <svg class="marks" viewBox="0 0 ${size[0]} ${size[1]}" aria-hidden="true">
      <path class="play-area" d="M0 0H${size[0]}V${size[1]}H0zM${corners}z" />
    </svg>
  `;
}

const statusWords = ({ kind, status }) => translated(`camera.status.${kind}.${status}`, t(`camera.status.${status}`));

export function CameraView({ app: { state, online }, showsArea = true, children }) {
  const { camera } = state;
  if (!hasPicture(camera)) {
    return html`
      <div class="no-picture">
        <${Icon} name="camera" />
        ${statusWords(camera)}
      </div>
    `;
  }
  return html`
    <${Framed} size=${camera.size}>
      <${LivePicture}
        path="/api/frame.jpg"
        label=${t("camera.picture")}
        paused=${!online}
        pauseMs=${camera.status === "ok" && !isByPhotos(camera) ? undefined : RETRY_MS}
      />
      ${showsArea && camera.play_area && html`<${PlayArea} camera=${camera} />`} ${children}
      <span class="camera-status status-${camera.status}">${statusWords(camera)}</span>
    <//>
  `;
}
