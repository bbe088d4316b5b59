// Pass the page's messages to the Python engine, inside the search worker. The workers of the
// checkout and of a built site share this file. worker-connection.js is the page's end.

/** Answer the page's messages. `loadPython(plan)` gives a Pyodide that can import the thinker. */
export function serve(loadPython) {
  let thinker;

  async function handle(message) {
    if (thinker) return { answer: thinker.answer(message) };
    const [module, name] = message.thinker.split(":");
    thinker = (await loadPython(message)).pyimport(module)[name]();
    return { answer: "ready" };
  }

  self.onmessage = ({ data }) => {
    handle(data)
      .then((reply) => postMessage(reply))
      .catch((error) => {
        postMessage({ traceback: error.name === "PythonError" && error.message });
      });
  };
}
