// A further thread of a worker. That worker is busy, so a crash is told to the page itself, on the
// channel that the address names.
addEventListener("error", ({ message }) => {
  new BroadcastChannel(location.search.slice(1)).postMessage(message);
});
importScripts("solver.worker.js");
