// The pages' languages. A text is a string with {names} to fill in, or plural forms chosen by {count}.

export const LANGUAGES = { en: "English", pl: "Polski", sv: "Svenska" };
const TOPICS = [
  "console",
  "setup",
  "robale",
  "following",
  "box",
  "attackboll",
  "gladiatorerna",
  "camera",
  "show",
  "recordings",
  "messages",
];
const RETRY_MS = 1000;

let current = { code: "en", texts: {} };
/** Each gives the address of some texts in a language. */
const sources = TOPICS.map((topic) => (code) => new URL(`../languages/${code}/${topic}.json`, import.meta.url));

export const language = () => current.code;

/** Nobody reloads a source in OBS, so a referee that restarts just now is waited for. */
async function load(address) {
  for (;;) {
    try {
      return await (await fetch(address)).json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Load the language asked for, or else the first of the browser's that we speak. */
export async function chooseLanguage(wanted) {
  const candidates = [wanted ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const code = candidates.find((candidate) => Object.keys(LANGUAGES).includes(candidate)) ?? "en";
  current = { code, texts: Object.assign({}, ...(await Promise.all(sources.map((source) => load(source(code)))))) };
  document.documentElement.lang = code;
}

/** For a page that brings all its texts with it. */
export function speakWith(code, texts) {
  current = { code, texts };
}

/** Take in the texts of a game that brings its own. */
export async function addWords(source) {
  sources.push(source);
  Object.assign(current.texts, await load(source(current.code)));
}

export function t(key, values = {}) {
  let text = current.texts[key];
  if (text === undefined) {
    console.error(`No text for ${key}`);
    return key;
  }
  if (typeof text !== "string") text = text[new Intl.PluralRules(current.code).select(values.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

/** Our text for this key, or `fallback` for a word that comes from the user, such as a species' name. */
export const translated = (key, fallback, values) => (key in current.texts ? t(key, values) : fallback);

export const listed = (names) => new Intl.ListFormat(current.code).format(names);
