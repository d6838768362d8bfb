// Pages are named in the address's fragment, as in #/setup/aim, so the browser's Back button works.
import { useEffect, useState } from "../shared/ui.js";

const here = () => location.hash.replace(/^#\/?/, "").split("/");

export const goTo = (path) => (location.hash = `#/${path}`);

export function useRoute() {
  const [route, setRoute] = useState(here);
  useEffect(() => {
    const moved = () => (setRoute(here()), scrollTo(0, 0));
    addEventListener("hashchange", moved);
    setRoute(here());
    return () => removeEventListener("hashchange", moved);
  }, []);
  return route;
}
