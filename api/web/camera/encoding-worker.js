// Encodes frames, and keeps time. On a page's own thread Android encodes only when idle, and a hidden tab's timers crawl.
async function encoded({ picture, width, height, quality }) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality });
}

self.onmessage = async ({ data, ports: [answer] }) => {
  if (data.picture) answer.postMessage(await encoded(data).catch(() => null));
  else setTimeout(() => answer.postMessage(null), data.waitMs);
};
