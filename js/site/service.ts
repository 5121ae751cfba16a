// The service worker: one cache for each build, which answers before the network does.
// A new build takes over at once, but the older ones stay for as long as a page may be running them.

/** Put in front of this script by spider_widget/site/building.py. */
declare const SITE: { build: string; hashes: Record<string, string> };
declare const self: ServiceWorkerGlobalScope;

const ROOT = self.registration.scope;
// Other sites may share the origin, and so its caches.
const FAMILY = `spider-widget ${ROOT} `;
const CACHE = FAMILY + SITE.build;
const INDEX = "index.html";
const LARGE = /^pyodide-|\.zip$/;
const OF_A_BUILD = /^(app|pyodide)-[\w.]+\//;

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
  const names = await family();
  const older = await Promise.all(names.slice(0, names.indexOf(CACHE)).map((n) => caches.open(n)));
  // What the builds share, such as Pyodide, is kept once.
  for (const cache of older) {
    for (const name of Object.keys(SITE.hashes)) await cache.delete(ROOT + name);
  }
}

/** A page has said which `build` it runs. If it is the only page, no other build is in use. */
async function dropOtherBuilds(build: unknown): Promise<void> {
  const [names, pages] = [await family(), await self.clients.matchAll({ type: "window" })];
  const { installing, waiting } = self.registration;
  if (build !== SITE.build || pages.length > 1 || installing || waiting) return;
  for (const name of names) if (name !== CACHE) await caches.delete(name);
}

/** The names of this site's caches, oldest first. */
async function family(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY));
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

async function respondForOlderBuild(request: Request): Promise<Response> {
  return (await caches.match(request.url).catch(() => undefined)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(dropOtherBuilds(event.data)));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address.slice(ROOT.length) || INDEX;
  if (!address.startsWith(ROOT) || event.request.method !== "GET") return;
  if (Object.hasOwn(SITE.hashes, name)) event.respondWith(respond(event, name));
  else if (OF_A_BUILD.test(name)) event.respondWith(respondForOlderBuild(event.request));
});

export type {};
