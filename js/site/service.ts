// The service worker: one cache for each build, which answers before the network does.

/** Put in front of this script by spider_widget/site/building.py. */
declare const SITE: { build: string; hashes: Record<string, string> };
declare const self: ServiceWorkerGlobalScope;

const ROOT = self.registration.scope;
// Other sites may share the origin, and so its caches.
const FAMILY = `spider-widget ${ROOT} `;
const CACHE = FAMILY + SITE.build;
const INDEX = "index.html";
const LARGE = /^pyodide-|\.(zip|npz|wasm)$/;

/** An update takes over only when it is whole. A first visit's page gets the large files itself. */
async function install(): Promise<void> {
  const names = Object.keys(SITE.hashes);
  const wanted = self.registration.active ? names : names.filter((name) => !LARGE.test(name));
  await Promise.all(
    wanted.map(async (name) => {
      // Pyodide seldom changes between builds.
      const held = await caches.match(ROOT + name);
      if (held && (await keep(name, held))) return;
      if (await keep(name, await fetch(ROOT + name, { cache: "no-cache" }))) return;
      throw new Error(`${name} is not that of build ${SITE.build}`);
    }),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  await self.clients.claim();
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

/** Not if it is half uploaded, or is the login page of some network. */
async function keep(name: string, response: Response): Promise<boolean> {
  if (!response.ok) return false;
  const content = await response.clone().arrayBuffer();
  // Some hosts add to HTML, so that is known by the build that it names.
  const genuine =
    name === INDEX
      ? new TextDecoder().decode(content).includes(SITE.build)
      : (await sha256(content)) === SITE.hashes[name];
  if (!genuine) return false;
  // A browser will not open a page from a response that was redirected.
  const copy = response.redirected ? new Response(content, response) : response;
  await (await caches.open(CACHE)).put(ROOT + name, copy);
  return true;
}

async function sha256(content: ArrayBuffer): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function respond(event: FetchEvent, name: string): Promise<Response> {
  const held = await caches.match(ROOT + name, { cacheName: CACHE }).catch(() => undefined);
  if (held) return held;
  const response = await fetch(event.request);
  event.waitUntil(keep(name, response.clone()).catch(console.warn));
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address.slice(ROOT.length) || INDEX;
  const ours = address.startsWith(ROOT) && Object.hasOwn(SITE.hashes, name);
  if (ours && event.request.method === "GET") event.respondWith(respond(event, name));
});

export type {};
