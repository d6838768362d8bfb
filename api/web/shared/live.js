// The live state. The connection mends itself, however long the referee is away.
import { address, request } from "./api.js";
import { useEffect, useState } from "./ui.js";

const RETRY_MS = 1000;

/** Each state is stamped with its `connection`, which counts up, so that a page can tell that it has been away. */
async function follow({ path, onState, onStatus }) {
  for (let connection = 1; ; connection += 1) {
    await new Promise((closed) => {
      const socket = new WebSocket(address(path).replace(/^http/, "ws"));
      socket.onmessage = ({ data }) => onState({ ...JSON.parse(data), connection });
      socket.onclose = closed;
    });
    onStatus("offline");
    // Browsers slow down a socket that keeps failing, and never say why it failed. A plain request does neither.
    for (let answered = false; !answered;) {
      await new Promise((waited) => setTimeout(waited, RETRY_MS));
      try {
        answered = Boolean(await request("GET", "/api/about"));
      } catch (refusal) {
        if (refusal.code === "bad_token") return onStatus("locked");
      }
    }
  }
}

/** Gives { state, online, locked }. `state.heardAt` is when this page took the state in, for clocks to count from. */
export function useLive({ forOverlay = false, delayS = 0 } = {}) {
  const [live, setLive] = useState({ state: null, status: "offline" });
  useEffect(() => {
    const show = (state) => setLive({ state: { ...state, heardAt: performance.now() }, status: "online" });
    follow({
      path: forOverlay ? "/api/live?view=overlay" : "/api/live",
      onState: delayS ? (state) => setTimeout(show, delayS * 1000, state) : show,
      onStatus: (status) => setLive((was) => ({ ...was, status })),
    });
  }, []);
  return { state: live.state, online: live.status === "online", locked: live.status === "locked" };
}
