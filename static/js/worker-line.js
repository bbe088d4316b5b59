// The page's end of the line to the search worker. thinking.js is the other end.

// Seconds of silence, counted as ticks: a page that was frozen has missed one, however long for.
// A slow phone is silent for most of a minute while it compiles Pyodide.
const PATIENCE_TO_START = 180;
const PATIENCE_TO_ANSWER = 4;

/** Resolves to {ask} once the worker can think. Rejects if it fails or stalls on the way. */
export async function connect(worker) {
  let silence;
  let settle;
  let isLost = false;

  /** Resolves to the worker's next answer; or to "", and ends the worker, if none comes. */
  function nextAnswer(patience) {
    silence = 0;
    return new Promise((resolve) => {
      const ticking = setInterval(() => ++silence >= patience && settle(""), 1000);
      settle = (answer) => {
        clearInterval(ticking);
        isLost ||= !answer;
        if (isLost) worker.terminate();
        resolve(answer);
      };
    });
  }

  worker.onerror = (event) => {
    event.preventDefault();
    settle("");
  };
  worker.onmessage = ({ data }) => {
    silence = 0;
    if (data.traceback) console.error(data.traceback);
    if (data.percent === undefined) settle(data.answer ?? "");
    else dispatchEvent(new CustomEvent("ttt:download", { detail: data.percent }));
  };
  if (!(await nextAnswer(PATIENCE_TO_START))) throw new Error("The worker did not start.");

  return {
    // The task that met the loss may have lapsed, so the next one is told as well.
    async ask(message) {
      if (isLost) return "";
      worker.postMessage(message);
      return nextAnswer(PATIENCE_TO_ANSWER);
    },
  };
}
