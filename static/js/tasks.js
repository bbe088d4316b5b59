// Timers are held back to 4 ms apart, and to far more in a hidden tab. Messages are not.
const { port1, port2 } = new MessageChannel();
const waiting = [];
port1.onmessage = () => waiting.shift()();

/** Resolves once the browser has had a chance to draw and to take taps. */
export const nextTask = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(0);
  });
