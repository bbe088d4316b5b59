// Let long work yield to the browser. This is a file of its own because both the launcher and
// host.js use it. It sends messages, because timers are held to 4 ms apart, and to far more in a
// hidden tab.
const { port1, port2 } = new MessageChannel();
const waiting = [];
port1.onmessage = () => waiting.shift()();

/** Resolve once the browser has had a chance to draw and to take taps. */
export const nextTask = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(0);
  });
