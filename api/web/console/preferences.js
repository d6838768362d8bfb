// What each browser remembers for itself, so that the laptop can speak while the phone stays silent.
import { useEffect, useState } from "../shared/ui.js";
import { chooseLanguage } from "../shared/words.js";

const KEY = "table-referee.preferences.1";
const DEFAULTS = {
  language: "",
  theme: "auto",
  sound: true,
  speech: false,
  speechChosen: false,
  view: "both",
  overlay: {},
  cushions: {},
};

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

export function storedPreferences() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    // Storage may be switched off, or hold something else.
    return DEFAULTS;
  }
}

function store(preferences) {
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // They then last as long as the page does.
  }
}

function paint({ theme }) {
  const automatic = systemIsDark().matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "auto" ? automatic : theme;
}

export function applyPreferences(preferences) {
  paint(preferences);
  return chooseLanguage(preferences.language);
}

/** The preferences, and a function that changes some of them. */
export function usePreferences(first) {
  const [preferences, setPreferences] = useState(first);
  useEffect(() => {
    const query = systemIsDark();
    query.onchange = () => paint(preferences);
    return () => (query.onchange = null);
  }, [preferences]);

  async function prefer(change) {
    const changed = { ...preferences, ...change };
    store(changed);
    if ("language" in change || "theme" in change) await applyPreferences(changed);
    setPreferences(changed);
  }
  return [preferences, prefer];
}
