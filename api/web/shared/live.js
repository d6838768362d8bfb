// The live state. The connection mends itself, however long the referee is away.
import { address, request } from "./api.js";
import { useEffect, useState } from "./ui.js";

const RETRY_MS = 1000;
/** A socket that has said nothing so long after it was opened is helped out by polling, and then replaced. */
const SLOW_SOCKET_MS = 3000;
const DEAD_SOCKET_MS = 15000;

const wait = (ms) => new Promise((waited) => setTimeout(waited, ms));

/** Each state is stamped with its `connection`, which counts up, so that a page can tell that it has been away. */
async function follow({ query, onState, onStatus }) {
  let socket, openedAt;
  let [connection, away, heard] = [0, true, false];

  function tell(state) {
    if (away) connection += 1;
    away = false;
    onState({ ...state, connection });
  }

  function connect() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = new WebSocket(address(`/api/live${query}`).replace(/^http/, "ws"));
    [openedAt, heard] = [performance.now(), false];
    socket.onmessage = ({ data }) => ((heard = true), tell(JSON.parse(data)));
    socket.onclose = () => {
      if (heard) lose();
      [socket, heard] = [null, false];
    };
  }

  function lose() {
    away = true;
    onStatus("offline");
  }

  // iOS drops the socket of a page in the background, and does not say so.
  function wake() {
    if (document.hidden || !heard) return;
    away = true;
    connect();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);

  for (connect(); ; ) {
    await wait(RETRY_MS);
    if (heard || (socket && performance.now() - openedAt < SLOW_SOCKET_MS)) continue;
    // Browsers slow down a socket that keeps failing, and never say why it failed. A plain request does neither.
    const answer = await Promise.race([request("GET", `/api/state${query}`), wait(DEAD_SOCKET_MS)]).catch((no) => no);
    if (heard) continue;
    if (answer?.code === "bad_token") return onStatus("locked");
    if (!answer?.run) {
      lose();
      continue;
    }
    tell(answer);
    if (!socket || performance.now() - openedAt > DEAD_SOCKET_MS) connect();
  }
}

/** Gives { state, online, locked }. `state.heardAt` is when this page took the state in, for clocks to count from. */
export function useLive({ forOverlay = false, delayS = 0 } = {}) {
  const [live, setLive] = useState({ state: null, status: "offline" });
  useEffect(() => {
    const show = (state) => setLive({ state: { ...state, heardAt: performance.now() }, status: "online" });
    follow({
      query: forOverlay ? "?view=overlay" : "",
      onState: delayS ? (state) => setTimeout(show, delayS * 1000, state) : show,
      onStatus: (status) => setLive((was) => ({ ...was, status })),
    });
  }, []);
  return { state: live.state, online: live.status === "online", locked: live.status === "locked" };
}
