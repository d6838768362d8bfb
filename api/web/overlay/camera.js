// The camera's picture as a part of the overlay.
import { address } from "../shared/api.js";
import { html, useLayoutEffect, useRef } from "../shared/ui.js";

const RETRY_MS = 1000;
/** Each stream has an address of its own, or the browser would show the last picture of one that has ended. */
let streams = 0;

function Stream() {
  const picture = useRef();
  useLayoutEffect(() => {
    const image = picture.current;
    let timer;
    const open = () => (image.src = address(`/api/camera.mjpeg?again=${(streams += 1)}`));
    image.onerror = () => (timer = setTimeout(open, RETRY_MS));
    open();
    return () => {
      image.onerror = null;
      clearTimeout(timer);
      // Chromium keeps the stream of an image that has left the page, and allows all of OBS six connections.
      image.removeAttribute("src");
    };
  }, []);
  return html`<img ref=${picture} alt="" />`;
}

/** A stream that is cut off stops without an error, so each connection and each recovery asks for a new one. */
export const Camera = ({ state: { camera, connection, game } }) =>
  camera.status === "ok" && html`<${Stream} key="${connection}-${game?.id}" />`;
