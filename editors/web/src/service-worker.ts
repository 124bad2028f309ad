// Keeps the site for use offline. Every file but the page has its contents' hash in its name, so none goes stale.
// A new version is fetched whole beside the old one, and takes over when the writer agrees or has closed every tab.

import { cacheName } from "./protocol";

declare const FILES: string[];
/** The page, under a name of this version's own. */
declare const PAGE: string;
declare const self: any;

const addresses = [PAGE, ...FILES].map((name) => new URL(name, location.href).href);

async function keepAll() {
  const cache = await caches.open(cacheName());
  for (const address of addresses) {
    if (!(await cache.match(address))) await cache.add(new Request(address, { cache: "no-cache" }));
  }
}

async function dropOthers() {
  const cache = await caches.open(cacheName());
  for (const request of await cache.keys()) {
    if (!addresses.includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function answer(request: Request) {
  const { pathname } = new URL(request.url);
  const isPage = pathname.replace(/index\.html$/, "") === new URL(".", location.href).pathname;
  return (await caches.match(isPage ? PAGE : request, { cacheName: cacheName(), ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event: any) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event: any) => event.waitUntil(dropOthers()));
self.addEventListener("fetch", (event: any) => event.respondWith(answer(event.request)));
self.addEventListener("message", () => self.skipWaiting());
