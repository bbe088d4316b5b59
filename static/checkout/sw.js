// `serve --dev` sends this as /sw.js. It ends the offline copy that a built site may have left
// at the same address, and reloads the pages that came from that copy.

self.addEventListener("install", () => self.skipWaiting());

async function leave() {
  await self.registration.unregister();
  for (const page of await self.clients.matchAll()) page.navigate(page.url.split("#")[0]);
}

self.addEventListener("activate", (event) => event.waitUntil(leave()));
