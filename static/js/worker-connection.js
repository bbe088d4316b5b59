// Send the page's questions to the search worker, and notice if the worker falls silent.
// thinking.js is the worker's end.

// These are seconds of silence, counted as timer ticks, so a frozen page misses only one tick. A
// slow phone is silent for most of a minute while it compiles Pyodide.
const PATIENCE_TO_START = 180;
const PATIENCE_TO_ANSWER = 4;

/** Resolve to {ask} once the worker is ready. Reject if it fails or stalls on the way. */
export async function connect(worker) {
  let silence;
  let settle;
  let isLost = false;

  /** Resolve to the worker's next answer. If none comes, end the worker and resolve to "". */
  function nextAnswer(silenceLimit) {
    silence = 0;
    return new Promise((resolve) => {
      const ticking = setInterval(() => ++silence >= silenceLimit && settle(""), 1000);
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
    // The task that saw the worker fail may have ended, so the next task is told as well.
    async ask(message) {
      if (isLost) return "";
      worker.postMessage(message);
      return nextAnswer(PATIENCE_TO_ANSWER);
    },
  };
}
