// Sends the camera's frames to the referee, one in flight at a time. They are posted, since iOS may refuse a socket.
import { address } from "../shared/api.js";
import { ensureCamera, nextPicture } from "./device.js";
import { LONGEST_PX, jpegOf, pause } from "./encoding.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
/** A frame that has waited this long for the one before it is not worth sending. */
const STALE_MS = 1500;
/** What is given up, step by step, to keep the rate. The size goes only if the referee allows it. */
const STEPS = [
  { quality: 0.85, share: 1 },
  { quality: 0.7, share: 0.75 },
  { quality: 0.6, share: 0.5 },
];
const FRAMES_A_VERDICT = 10;
/** A better step is tried when it could take this many times as long and still keep the rate. */
const HEADROOM = 3;
/** Nothing but a person can mend these. */
const FINAL = ["denied", "insecure", "other_sender", "bad_token"];

async function posted({ jpeg, fullPx, takenMs }, sender, take) {
  const query = new URLSearchParams({ sender, take, t: (takenMs / 1000).toFixed(3), full_px: fullPx });
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const options = { method: "POST", body: jpeg, signal: abort.signal };
    const response = await fetch(address(`/api/camera/frames?${query}`), options);
    const answer = await response.json();
    return response.ok ? { pace: answer } : { trouble: answer.code, refusal: answer };
  } catch {
    return { trouble: "unreachable" };
  } finally {
    clearTimeout(timer);
  }
}

/** Chooses among `STEPS` by how long the last few frames took to encode or to send. */
class Thrift {
  step = 0;
  #costsMs = [];

  note(costMs, leastFps) {
    if (this.#costsMs.push(costMs) < FRAMES_A_VERDICT) return;
    const usualMs = this.#costsMs.splice(0).sort((a, b) => a - b)[FRAMES_A_VERDICT / 2];
    if (usualMs > 1000 / leastFps) this.step = Math.min(this.step + 1, STEPS.length - 1);
    else if (usualMs * HEADROOM < 1000 / leastFps) this.step = Math.max(this.step - 1, 0);
  }
}

/**
 * Sends until `isWanted()` is false or the trouble is final. `onNews` gets { pace } after each frame that arrived, and
 * { trouble, refusal } after each failure. The first frame to arrive takes the place of any other sender.
 */
export async function sendFrames(video, { deviceId, isWanted, onNews }) {
  const sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const thrift = new Thrift();
  let pace = null;
  let inFlight = Promise.resolve({});

  async function send(frame, encodingMs) {
    const began = performance.now();
    const news = await posted(frame, sender, !pace);
    pace = news.pace ?? pace;
    if (news.pace) thrift.note(Math.max(encodingMs, performance.now() - began), pace.least_fps);
    if (isWanted()) onNews(news);
    return news;
  }

  async function capture() {
    const takenMs = await nextPicture(video);
    const began = performance.now();
    const { quality, share } = STEPS[thrift.step];
    const frame = takenMs && (await jpegOf(video, pace?.longest_px ? pace.longest_px * share : LONGEST_PX, quality));
    return frame ? [{ ...frame, takenMs }, began, performance.now() - began] : [];
  }

  while (isWanted()) {
    const began = performance.now();
    let trouble = await ensureCamera(video, deviceId);
    if (trouble) {
      onNews({ trouble });
    } else {
      // The next frame is encoded while the last is still on its way.
      const [frame, capturedAt, encodingMs] = await capture();
      ({ trouble } = await inFlight);
      const isWorthSending = frame && !trouble && isWanted() && performance.now() - capturedAt < STALE_MS + encodingMs;
      inFlight = isWorthSending ? send(frame, encodingMs) : Promise.resolve({});
    }
    if (FINAL.includes(trouble)) return;
    await pause(trouble ? RETRY_MS : began + 900 / (pace?.fps ?? 5) - performance.now());
  }
}
