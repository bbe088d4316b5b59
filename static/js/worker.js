// The search worker: Pyodide, running ttt/web/computer/worker.py.
import { downloadAll, lendToFetch, meter, unpack } from "./download.js";

let thinker;
let latestId;

async function start({ runtimes: { pyodide: runtime }, bundles }) {
  const sources = [bundles.start, bundles.engine];
  const files = [...sources, ...runtime.data];
  let reported;
  const note = meter(files, (percent) => {
    if (percent !== reported) postMessage({ percent });
    reported = percent;
  });
  const downloads = downloadAll(files, note);
  const stopLending = lendToFetch(downloads);
  const entry = runtime.modules[0].url;
  const [interpreter, ...contents] = await Promise.all([
    import(entry).then((module) => module.loadPyodide({ indexURL: new URL(".", entry).href })),
    ...downloads.values(),
  ]);
  stopLending();
  for (const bytes of contents.slice(0, sources.length)) unpack(interpreter, bytes);
  thinker = interpreter.pyimport("ttt.web.computer.worker").Thinker();
  postMessage({ ready: true });
}

// Running Python cannot be interrupted, so it runs in slices and a newer request gets in between.
async function think({ id, request }) {
  latestId = id;
  thinker.begin(request);
  while (id === latestId) {
    const answer = thinker.advance();
    if (answer) return postMessage({ id, answer });
    await new Promise((resolve) => setTimeout(resolve));
  }
}

self.onmessage = ({ data }) => {
  (data.site ? start(data.site) : think(data)).catch(() => postMessage({ failed: true }));
};
