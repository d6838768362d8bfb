// What the referee makes of the camera's aim, asked for again and again.
import { request } from "../../shared/api.js";
import { useEffect, useState } from "../../shared/ui.js";

/** The newest answer, or null. A look takes the referee a few tenths of a second: `pauseMs` leaves it time for more. */
export function useAim(looking, pauseMs) {
  const [aim, setAim] = useState(null);
  useEffect(() => {
    let timer;
    let wanted = looking;
    async function look() {
      // A failed look is not worth a message: trouble with the camera is already shown, and the next may do.
      const seen = await request("GET", "/api/aim").catch(() => null);
      if (!wanted) return;
      setAim(seen);
      timer = setTimeout(look, pauseMs);
    }
    if (looking) look();
    return () => ((wanted = false), clearTimeout(timer));
  }, [looking, pauseMs]);
  return looking ? aim : null;
}
