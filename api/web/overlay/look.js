// A streamer's own accent colour, turned into the variables that the themes fall back from.

/** From 0 to 255: above the first, dark letters read better on it; between the others, it reads on no panel. */
const BRIGHTNESS = { light: 140, onDark: 105, onLight: 135 };

export function applyAccent(accent, theme) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(accent?.slice(at, at + 2), 16));
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  const readsOnThePanel = theme === "paper" ? brightness < BRIGHTNESS.onLight : brightness > BRIGHTNESS.onDark;
  const variables = {
    "--own": accent,
    "--on-own": accent && (brightness > BRIGHTNESS.light ? "#14181a" : "#fff"),
    "--own-letters": readsOnThePanel ? accent : null,
  };
  for (const [name, value] of Object.entries(variables)) document.documentElement.style.setProperty(name, value ?? "");
}
