// A service worker. It adds the headers that threads need, and what the host does not deliver it
// takes from the last visit.
const files = [
  "./",
  "main.js",
  "worker.js",
  "thread.js",
  "style.css",
  "solver.js",
  "solver.worker.js",
  "solver.wasm",
  "examples.json",
  "pieces/standard.svg",
  "icon.svg",
];
const cache = caches.open(`retroproof ${registration.scope}`);
const refresh = async () => (await cache).addAll(files);

function isolated(response) {
  // An error or a redirection cannot be copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

addEventListener("install", (event) => event.waitUntil(refresh().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  // Other pages of the host are left alone. So is a blob, which must fail once it is revoked, since
  // that is how a worker is told to stop.
  const [address] = request.url.split(/[?#]/);
  if (![...files, "index.html"].some((file) => new URL(file, registration.scope).href === address))
    return;
  const isPage = request.mode === "navigate";
  if (isPage) event.waitUntil(refresh().catch(() => undefined));
  const stored = async () =>
    (await (await cache).match(isPage ? "./" : request, { ignoreSearch: true })) ??
    Response.error();
  event.respondWith(fetch(request).catch(stored).then(isolated));
});
