// This device's camera and screen.
import { pause } from "./encoding.js";

const BEST_MODE = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };
const FRAME_PATIENCE_MS = 1000;
const TROUBLES = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "no_camera" };

const trackOf = (video) => video.srcObject?.getVideoTracks()[0];

export const releaseCamera = (video) => trackOf(video)?.stop();

export const cameraInUse = (video) => trackOf(video)?.getSettings().deviceId;

export const listCameras = async () =>
  (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");

/** Has the video show the back camera, or the one given, unless it does already. Gives the trouble's name, if any. */
export async function ensureCamera(video, deviceId) {
  if (!navigator.mediaDevices) return "insecure";
  try {
    // A locked screen ends the track for good.
    if (trackOf(video)?.readyState !== "live") {
      const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: { ideal: "environment" } };
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...BEST_MODE, ...which } });
    }
    if (video.paused) await video.play();
    return null;
  } catch (error) {
    return TROUBLES[error.name] ?? "camera_busy";
  }
}

/** When the video's next picture was taken, in milliseconds. Null if none comes, so that no old one is sent as new. */
export async function nextPicture(video) {
  if (trackOf(video).muted) return pause(FRAME_PATIENCE_MS);
  // A computer's camera goes on in a hidden tab, but the tab is not told of its frames.
  if (document.hidden || !video.requestVideoFrameCallback) return performance.now();
  return new Promise((done) => {
    const asked = video.requestVideoFrameCallback((now, { captureTime }) => done(captureTime ?? now));
    setTimeout(() => (video.cancelVideoFrameCallback(asked), done(null)), FRAME_PATIENCE_MS);
  });
}

/** WebKit, which is every browser on an iPhone, keeps the screen on by itself for as long as it has the camera. */
const isWebKit = () => navigator.vendor.startsWith("Apple");

/**
 * Calls `onChange` with "kept_on", "needs_tap" or "may_lock". A browser lets go whenever the page is hidden, and may
 * grant the first lock only after a touch.
 */
export function keepScreenOn(onChange) {
  let lock = null;
  let wasTapped = false;
  async function ask() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (lock || isWebKit()) onChange("kept_on");
    else onChange(navigator.wakeLock && !wasTapped ? "needs_tap" : "may_lock");
  }
  document.addEventListener("visibilitychange", ask);
  // An iPhone sends no click for a touch on what is not a control.
  document.addEventListener("pointerup", () => ((wasTapped = true), ask()));
  ask();
}
