// From the camera's video to JPEGs, by way of a worker.

/** The longest side that the referee takes. */
export const LONGEST_PX = 4096;

const worker = new Worker(new URL("./encoding-worker.js", import.meta.url));
const waiting = new Set();
/** A worker that never loaded, because the Wi-Fi dropped just then, must not stop the page for good. */
let workerFailed = false;
worker.onerror = () => {
  workerFailed = true;
  waiting.forEach((answer) => answer(null));
};

function ask(message, handedOver = []) {
  return new Promise((answer) => {
    const { port1, port2 } = new MessageChannel();
    waiting.add(answer);
    port1.onmessage = ({ data }) => (waiting.delete(answer), port1.close(), answer(data));
    worker.postMessage(message, [port2, ...handedOver]);
  });
}

/** Waits as long in a hidden tab as in one that is shown. */
export const pause = (waitMs) => (workerFailed ? new Promise((done) => setTimeout(done, waitMs)) : ask({ waitMs }));

/** The picture that the video shows now, with a longer side of at most `longestPx`. Null if it shows none. */
export async function jpegOf(video, longestPx, quality) {
  const picture = await createImageBitmap(video).catch(() => null);
  if (!picture) return null;
  const fullPx = Math.max(picture.width, picture.height);
  const scale = Math.min(1, longestPx / fullPx);
  const size = { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) };
  const inWorker = "OffscreenCanvas" in window && !workerFailed;
  const jpeg = await (inWorker ? ask({ picture, ...size, quality }, [picture]) : encodedHere(picture, size, quality));
  return jpeg && { jpeg, fullPx: Math.min(fullPx, LONGEST_PX) };
}

/** iOS has no OffscreenCanvas before 16.4. */
function encodedHere(picture, size, quality) {
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(picture, 0, 0, size.width, size.height);
  picture.close();
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
}
