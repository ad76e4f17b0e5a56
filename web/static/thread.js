// A further thread of a worker. That worker is busy, so a crash is told to the page itself, on the
// channel that the address names.
importScripts("solver.worker.js");
const crashes = new BroadcastChannel(location.search.slice(1));
const work = onmessage;
onmessage = (event) => {
  // Emscripten's own way to tell the worker ends in an overflow of its stack.
  Module.__emscripten_thread_crashed = undefined;
  try {
    work(event);
  } catch (error) {
    crashes.postMessage(String(error));
  }
};
