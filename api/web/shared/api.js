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

function encoded(body) {
  if (body === undefined || body instanceof FormData) return { body };
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

/** Resolves to the answer, or rejects with a message: { code, text, values }. */
export async function request(method, path, body) {
  let response, answer;
  try {
    response = await fetch(address(path), { method, ...encoded(body) });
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
