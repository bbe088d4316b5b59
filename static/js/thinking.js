// The worker's end of the line to the page. The thinking itself is Python.

/** Answers the page's requests. `loadPython(plan)` gives a Pyodide that can import the thinker. */
export function serve(loadPython) {
  let thinker;
  let latestId;

  async function start(plan) {
    const [module, name] = plan.thinker.split(":");
    thinker = (await loadPython(plan)).pyimport(module)[name]();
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
    (data.thinker ? start(data) : think(data)).catch((error) => {
      postMessage({ failed: true, traceback: error.name === "PythonError" && error.message });
    });
  };
}
