// A streamer's own accent colour, turned into the variables that the themes fall back from.

/** Relative luminances, as WCAG has them: above `middle` dark letters contrast more with a colour than white do. */
const LUMINANCE = { middle: 0.19, leastOnDark: 0.17, mostOnLight: 0.28 };

export function applyAccent(accent, theme) {
  const [red, green, blue] = [1, 3, 5].map((at) => (Number.parseInt(accent?.slice(at, at + 2), 16) / 255) ** 2.2);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const readsOnThePanel = theme === "paper" ? luminance < LUMINANCE.mostOnLight : luminance > LUMINANCE.leastOnDark;
  const variables = {
    "--own": accent,
    "--on-own": accent && (luminance > LUMINANCE.middle ? "#14181a" : "#fff"),
    "--own-letters": readsOnThePanel ? accent : null,
  };
  for (const [name, value] of Object.entries(variables)) document.documentElement.style.setProperty(name, value ?? "");
}
