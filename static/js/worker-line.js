// The page's end of the line to the search worker. thinking.js is the other end.

const STALL_MS = 30_000;
const ANSWER_MS = 4000;

/** Resolves to {ask} once the worker can think. Rejects if it fails or stalls on the way. */
export function connect(worker) {
  let alive = true;
  let latest = { id: 0, resolve() {} };
  let timer;

  return new Promise((resolve, reject) => {
    function giveUp() {
      alive = false;
      worker.terminate();
      latest.resolve("");
      reject(new Error("The worker stopped."));
    }

    function giveUpAfter(milliseconds) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, milliseconds);
    }

    /** Resolves to the worker's answer; to "" if it has died or a later request has come. */
    function ask(request) {
      latest.resolve("");
      if (!alive) return Promise.resolve("");
      return new Promise((resolveAnswer) => {
        latest = { id: latest.id + 1, resolve: resolveAnswer };
        worker.postMessage({ id: latest.id, request });
        giveUpAfter(ANSWER_MS);
      });
    }

    worker.onerror = (event) => {
      event.preventDefault();
      giveUp();
    };
    worker.onmessage = ({ data }) => {
      if (data.failed) {
        if (data.traceback) console.error(data.traceback);
        giveUp();
      } else if (data.percent !== undefined) {
        giveUpAfter(STALL_MS);
        dispatchEvent(new CustomEvent("ttt:download", { detail: data.percent }));
      } else if (data.ready) {
        clearTimeout(timer);
        resolve({ ask });
      } else if (data.id === latest.id) {
        clearTimeout(timer);
        latest.resolve(data.answer);
      }
    };
    giveUpAfter(STALL_MS);
  });
}
