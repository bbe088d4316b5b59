// Other people's Python runs in a worker from a data: address. Such a worker has no origin, and so
// no storage or caches; and it inherits this page's policy, which allows no other origin.
//
// Each run gets a new worker, so that none can leave anything behind for the next. Python takes
// seconds to start, so it starts once, and every worker begins from a copy of its memory.
import { sandboxWorker } from "./sandbox-worker.js";

// These limits are more than a runner ever sends for one request.
const MOST_REPLIES = 30_000;
const LONGEST_REPLY = 2_000_000;
const ADDRESS = `data:text/javascript,${encodeURIComponent(`(${sandboxWorker})()`)}`;

function startWorker(kit, onMessage) {
  const worker = new Worker(ADDRESS, { type: "module" });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onMessage({ problem: event.message ?? "Its worker was refused." });
  };
  worker.onmessage = () => onMessage(""); // Only a student's code would write here.
  worker.postMessage(kit, [port2]);
  return {
    send: (request) => port1.postMessage(request),
    close() {
      worker.onmessage = port1.onmessage = null;
      worker.terminate();
      port1.close();
    },
  };
}

async function pyodideFiles() {
  const named = async ([url, bytes]) => [url.split("/").pop().replace(".mjs", ".js"), await bytes];
  return Object.fromEntries(await Promise.all(window.boot.delivery.pyodideFiles().map(named)));
}

/**
 * Start Python once, and resolve to the kit that `openSandbox` needs: Pyodide's files and a copy of
 * its memory. `sources` is JSON from paths to Python code, `imports` names the modules to load
 * ahead, `runner` is the module that has the class Runner, and `megabytes` limits the memory.
 */
export async function prepareSandbox(sources, imports, runner, megabytes) {
  const kit = { files: await pyodideFiles(), sources, imports, runner, megabytes };
  return new Promise((resolve, reject) => {
    const worker = startWorker(kit, (snapshot) => {
      worker.close();
      if (snapshot.byteLength) resolve({ ...kit, snapshot });
      else reject(new Error(snapshot.problem));
    });
  });
}

/** Start a worker, and return {send, close}. `onReply` gets each reply, and "" at its end. */
export function openSandbox(kit, onReply) {
  let replies = 0;
  const worker = startWorker(kit, (reply) => {
    replies += 1;
    const isSound = typeof reply === "string" && reply.length <= LONGEST_REPLY;
    const text = isSound && replies <= MOST_REPLIES ? reply : "";
    if (!text) worker.close();
    onReply(text);
  });
  return {
    send(request) {
      replies = 0;
      worker.send(request);
    },
    close: worker.close,
  };
}
