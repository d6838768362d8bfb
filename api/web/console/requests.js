// Asking the referee from a page. A refusal is shown to the person, so callers need only check for an answer.
import { request } from "../shared/api.js";
import { said } from "../shared/calls.js";
import { useEffect, useState } from "../shared/ui.js";
import { t, translated } from "../shared/words.js";
import { clearToast, toast } from "./parts/toasts.js";
import { tapChangedSomething } from "./taps.js";

const knows = (key) => translated(key, null) !== null;

/** A refusal in the page's language. The referee's own English, and the names of its keys, are never shown. */
export function explained({ code, values = {} }) {
  const field = code === "bad_request" && values.field.split(".").reverse().find((part) => knows(`refused.${part}`));
  if (field) return t(`refused.${field}`);
  const reason = code === "bad_input" ? (values.reason ?? code) : code;
  return knows(`message.${reason}`) ? said({ code: reason, values }) : t("message.bad_input");
}

async function answerTo(method, path, body) {
  try {
    return await request(method, path, body);
  } catch (refusal) {
    toast(explained(refusal));
    return undefined;
  }
}

/** Changes that have not been answered yet. However slow the answer, tapping again meanwhile asks nothing new. */
const underWay = new Map();

/** The answer, or undefined after a refusal. `body` is a value to send as JSON, or a FormData. */
export function send(method, path, body) {
  if (method === "GET") return answerTo(method, path);
  clearToast();
  tapChangedSomething();
  const change = body instanceof FormData ? body : JSON.stringify([method, path, body]);
  if (!underWay.has(change)) {
    const answer = answerTo(method, path, body).finally(() => underWay.delete(change));
    underWay.set(change, answer);
  }
  return underWay.get(change);
}

/** The path of something that a person has named. A browser would take a name such as ".." in it for a step up. */
export const pathTo = (kind, name) => `/api/${kind}/-?exactly=${encodeURIComponent(name)}`;

export const post = (path, body) => send("POST", path, body);

export function upload(path, field, files, method = "POST") {
  const form = new FormData();
  files.forEach((file) => form.append(field, file));
  return send(method, path, form);
}

/** What a GET answers (undefined until then), and a way to replace it. Asked again when `reasons` change. */
export function useFetched(path, reasons = []) {
  const [answer, setAnswer] = useState();
  useEffect(() => {
    let wanted = true;
    send("GET", path).then((value) => wanted && value && setAnswer(value));
    return () => (wanted = false);
  }, [path, ...reasons]);
  return [answer, (value) => (value && setAnswer(value), value)];
}
