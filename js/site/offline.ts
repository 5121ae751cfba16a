// The page's side of the service worker.

import { notify, showDoing } from "./notices";

const NO_HTTPS = "This page will not work offline, because its address does not begin with https.";
const REFUSED = "This page will not work offline, because the browser does not let it keep a copy.";
// On a network that hardly works, a link opens with the build that is here.
const LOOKING_MS = 4000;
const DOWNLOADING_MS = 30_000;

/**
 * Resolves when downloads will pass through the service worker, so that each is made once.
 * `outdated` is called when a reload would give another build than this page's.
 */
export async function keepOffline(build: string, outdated: () => void): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    const compare = async () => (await isOutdated(build)) && outdated();
    serviceWorker.addEventListener("controllerchange", compare);
    // A page that Back has brought out of the browser's memory may have lost its files meanwhile.
    addEventListener("pageshow", async ({ persisted }) => {
      if (persisted && (await isOutdated(build))) location.reload();
    });
    const registering = serviceWorker
      .register("service.js")
      .then((registration) => watchForUpdates(registration, build));
    if (isKept()) {
      registering.catch(console.warn);
      await compare();
    } else {
      const { active, waiting, installing } = await registering;
      await activated(active ?? waiting ?? installing);
    }
  } catch {
    sayOnce(isSecureContext ? REFUSED : NO_HTTPS);
  }
}

/** Whether this page gets its files through the service worker. */
export function isKept(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}

/** Waits while a newer build is on its way. False if the server may have one that is not here. */
export async function catchUp(): Promise<boolean> {
  const registration = await navigator.serviceWorker.ready;
  const hasLooked = await succeeds(registration.update(), LOOKING_MS);
  const coming = registration.installing ?? registration.waiting;
  if (!coming) return hasLooked;
  showDoing("Getting the new version…");
  return succeeds(activated(coming), DOWNLOADING_MS);
}

function succeeds(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds, false);
    work.then(() => resolve(true)).catch(() => resolve(false));
  });
}

async function isOutdated(build: string): Promise<boolean> {
  const index = isKept() ? await fetch("index.html").catch(() => undefined) : undefined;
  return index?.ok === true && !(await index.text()).includes(build);
}

/** A page on a phone's home screen may stay open for weeks. */
function watchForUpdates(registration: ServiceWorkerRegistration, build: string) {
  const check = () => {
    if (document.hidden) return;
    registration.active?.postMessage(build);
    // Being offline is no fault.
    registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  if (registration.active) check();
  return registration;
}

function activated(worker: ServiceWorker | null): Promise<void> {
  return new Promise((resolve, reject) => {
    const look = () => {
      if (worker?.state === "activated") resolve();
      else if (!worker || worker.state === "redundant") reject(new Error("it was not installed"));
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}

/** Once in each tab, not at each reload. */
function sayOnce(text: string): void {
  try {
    if (sessionStorage.getItem(text)) return;
    sessionStorage.setItem(text, "said");
  } catch {
    // With no storage at all, it is said each time.
  }
  notify("offline", text);
}
