// The referee's public API, which is all that the pages use.

/** A phone was given its token in the QR code's address, and shows it with every request. */
const TOKEN = new URLSearchParams(location.search).get("token");
const UNREACHABLE = { code: "unreachable", text: "The referee does not answer." };

/** A path of the API as this page must ask for it. */
export function address(path) {
  const url = new URL(path, location.href);
  if (TOKEN) url.searchParams.set("token", TOKEN);
  return url.href;
}

function encoded(body, headers) {
  if (body === undefined || body instanceof FormData) return { body, headers };
  return { body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } };
}

/** A phone's page is not a secure context, so it has no `crypto.randomUUID`. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Resolves to the answer, or rejects with a message: { code, text, values }. */
export async function request(method, path, body) {
  const isChange = method !== "GET";
  const options = { method, ...encoded(body, isChange ? { "Idempotency-Key": newKey() } : {}) };
  const ask = () => fetch(address(path), options);
  let response, answer;
  try {
    // When Wi-Fi drops a change, nobody knows whether it was made. Its key makes it safe to send again.
    response = await (isChange ? ask().catch(ask) : ask());
    answer = await response.json();
  } catch {
    throw UNREACHABLE;
  }
  if (!response.ok) throw answer;
  return answer;
}

/** A decoded picture, or null if there is none to be had just now. */
export async function fetchPicture(path) {
  try {
    const response = await fetch(address(path));
    return response.status === 200 ? await createImageBitmap(await response.blob()) : null;
  } catch {
    return null;
  }
}
