// The one door to the view library. Whatever is put into `html` with ${} is text, never markup.
export {
  createContext,
  html,
  render,
  useContext,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../vendor/htm-preact.js";

/** A class attribute from names, leaving out those that are false: classes("card", open && "open"). */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** A style that tells CSS the text's longest word, so that a long name is set smaller instead of being broken. */
export const fitWords = (text) => ({ "--word": String(Math.max(1, ...text.split(/[\s-]/).map((word) => word.length))) });
