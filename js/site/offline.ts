// The page's side of the service worker.

import { notify } from "./notices";

const NO_HTTPS = "This page will not work offline, because its address does not begin with https.";
const REFUSED = "This page will not work offline, because the browser does not let it keep a copy.";

/** Resolves when downloads will pass through the service worker, so that each is made once. */
export async function keepOffline(updated: () => void): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    let controlled = serviceWorker.controller !== null;
    serviceWorker.addEventListener("controllerchange", () => {
      if (controlled) updated();
      controlled = true;
    });
    const registering = serviceWorker.register("service.js").then(watchForUpdates);
    if (controlled) registering.catch(console.warn);
    else await activated(await registering);
  } catch {
    sayOnce(isSecureContext ? REFUSED : NO_HTTPS);
  }
}

/** A page on a phone's home screen may stay open for weeks. */
function watchForUpdates(registration: ServiceWorkerRegistration): ServiceWorkerRegistration {
  const check = () => {
    // Being offline is no fault.
    if (!document.hidden) registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  if (registration.active) check();
  return registration;
}

function activated({ active, waiting, installing }: ServiceWorkerRegistration): Promise<void> {
  const worker = active ?? waiting ?? installing;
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
