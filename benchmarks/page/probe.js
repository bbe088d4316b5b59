// This script runs before each page's own scripts, and takes the times from inside the page.
(() => {
  const probe = { taps: [], longTasks: [], shift: 0 };
  window.probe = probe;
  const observe = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type });
  const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));

  observe("longtask", (task) => probe.longTasks.push(task.duration));
  observe("layout-shift", (shift) => {
    probe.shift += shift.value;
  });
  const visible = new Promise((resolve) => {
    observe(
      "paint",
      (paint) => paint.name === "first-contentful-paint" && resolve(paint.startTime),
    );
  });
  const whenReady = (name) =>
    new Promise((resolve) => {
      const check = () => document.documentElement.getAttribute(name) === "ready";
      const options = { subtree: true, attributeFilter: [name] };
      new MutationObserver(() => check() && resolve(performance.now())).observe(document, options);
    });
  const ready = whenReady("data-state");
  // Playwright's own waiting would add its listeners to every tap.
  const offline = whenReady("data-offline");
  probe.untilOffline = () =>
    Promise.race([
      offline,
      new Promise((_, reject) => setTimeout(reject, 120_000, "No offline copy")),
    ]);

  probe.started = Promise.all([visible, ready]).then(async ([visibleAt, readyAt]) => {
    await new Promise(afterPaint);
    const loads = performance.getEntries().filter((entry) => entry.responseEnd <= readyAt);
    const bytes = loads.reduce((sum, load) => sum + load.transferSize, 0);
    return { visible: visibleAt, ready: readyAt, bytes, shift: probe.shift };
  });

  // This listener and its callbacks come before the page's, so work after the frame is not counted.
  function timeTap({ timeStamp, target }) {
    requestAnimationFrame(() => {
      const { mark } = target.dataset;
      setTimeout(() => probe.taps.push({ mark, milliseconds: performance.now() - timeStamp }));
    });
  }
  addEventListener("click", timeTap, true);
})();
