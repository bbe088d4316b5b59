// Start the search worker in a built site: load Pyodide, and the bundles that the engine needs.
import { serve } from "../js/thinking.js";
import { downloadAll, interceptFetch, meter, readBundle, unpack } from "./download.js";

// The page draws at each report, and meanwhile cannot go on with its own search.
const REPORT_MS = 400;

serve(async ({ start, bundles, runtime }) => {
  const files = [...bundles, ...runtime.data];
  let reportAt = 0;
  const note = meter(files, (percent) => {
    if (percent < 100 && performance.now() < reportAt) return;
    reportAt = performance.now() + REPORT_MS;
    postMessage({ percent });
  });
  const downloads = downloadAll(files, note);
  const restoreFetch = interceptFetch(downloads);
  const entry = runtime.modules[0].url;
  const [python, ...contents] = await Promise.all([
    import(entry).then((module) => module.loadPyodide({ indexURL: new URL(".", entry).href })),
    ...downloads.values(),
  ]);
  restoreFetch();
  unpack(python, start);
  for (const bytes of contents.slice(0, bundles.length)) unpack(python, readBundle(bytes));
  return python;
});
