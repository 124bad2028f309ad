// Installs the service worker, and offers an update when one is ready.

import { byId } from "./dom";
import { notify } from "./notices";

/** Called once the engine has loaded, so that its archives are not downloaded twice. */
export async function keepOffline() {
  const say = (text: string) => void (byId("offline").textContent = text);
  const unable = () =>
    say("This browser could not keep the page, so it needs the internet each time that you open it.");
  const registration = await (async () => navigator.serviceWorker.register("service-worker.js"))().catch(unable);
  if (!registration) return;
  const older = registration.active;
  void navigator.serviceWorker.ready.then(() => say("This page now works on this device without the internet."));

  const follow = (worker: ServiceWorker | null) => {
    const look = () => {
      if (worker?.state === "redundant" && !registration.active) unable();
      if (worker?.state !== "installed" || !(older ?? navigator.serviceWorker.controller)) return;
      notify("A new version of this page is ready. Your text and words will be kept.", {
        label: "Update",
        run() {
          navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
          if (worker.state === "installed") worker.postMessage("take over");
          else location.reload(); // Another tab has agreed already.
        },
      });
    };
    worker?.addEventListener("statechange", look);
    look();
  };
  follow(registration.installing ?? registration.waiting);
  registration.addEventListener("updatefound", () => follow(registration.installing));
}
