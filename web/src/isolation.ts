// A browser lets threads share memory only in a page that came with two headers. A plain host does
// not send them, so the service worker adds them, and the first visit loads the page once more.

const triedKey = "retroproof.2.reloaded";
const patienceMs = 5000;

/** True if the page is about to load again. It never does so twice in a row. */
export async function reloadsForThreads(): Promise<boolean> {
  try {
    const registering = navigator.serviceWorker.register("offline.js");
    if (crossOriginIsolated || window !== top || sessionStorage.getItem(triedKey)) {
      registering.catch(() => undefined);
      if (crossOriginIsolated) sessionStorage.removeItem(triedKey);
      return false;
    }
    const isReady = await Promise.race([
      registering.then(() => navigator.serviceWorker.ready).then(() => true),
      new Promise<boolean>((resolve) => setTimeout(resolve, patienceMs, false)),
    ]);
    if (!isReady) return false;
    sessionStorage.setItem(triedKey, "yes");
    location.reload();
    return true;
  } catch {
    // Only a secure address has service workers, and a browser may forbid them.
    return false;
  }
}
