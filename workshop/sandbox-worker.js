/**
 * A sandbox's worker runs this function. It is sent as text, so it may name nothing outside itself.
 * The worker has no origin and can fetch nothing, so the page hands it Pyodide's files.
 */
export function sandboxWorker() {
  async function startPython({ files, sources, snapshot }) {
    // This uses a data: address, since WebKit refuses blob: to a worker that has no origin.
    function script(name) {
      const text = `${new TextDecoder().decode(files[name])}\n//# sourceURL=${name}`;
      return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`);
    }
    const [loader, runtime] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
    const { fetch } = self;
    self.fetch = async (url) =>
      new Response(files[String(url).split("/").pop()], {
        headers: { "Content-Type": "application/wasm" },
      });
    const python = await loader.loadPyodide({
      indexURL: "https://files.invalid/",
      createPyodideModule: runtime.default,
      env: { PYTHONHASHSEED: "0" },
      stdout() {},
      stderr() {},
      // Pyodide's snapshots are not yet a public API, so check them when its version changes.
      _makeSnapshot: !snapshot,
      _loadSnapshot: snapshot,
    });
    self.fetch = fetch;
    for (const [path, source] of Object.entries(JSON.parse(sources))) {
      python.FS.mkdirTree(`${python.FS.cwd()}/${python.PATH.dirname(path)}`);
      python.FS.writeFile(path, source);
    }
    return python;
  }

  /** Stop the memory from growing beyond `megabytes`. Python then raises MemoryError. */
  function limitMemory(megabytes) {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 2 ** 16 > megabytes * 2 ** 20) throw new RangeError();
      return grow.call(this, pages);
    };
  }

  async function serve(kit, port) {
    limitMemory(kit.megabytes);
    const python = await startPython(kit);
    if (!kit.snapshot) {
      python.runPython(`import ${kit.imports}`);
      return port.postMessage(python.makeMemorySnapshot());
    }
    const runner = python.pyimport(kit.runner).Runner((reply) => port.postMessage(reply));
    port.onmessage = ({ data }) => {
      try {
        runner.handle(data);
      } catch (error) {
        // The browser's stack can run out before Python's own limit on recursion is reached.
        const isOverflow = /call stack|too much recursion/i.test(error?.message);
        port.postMessage(isOverflow ? '{"overflow": true}' : "");
      }
    };
  }

  // A student's stray callback is no reason to end the run.
  for (const kind of ["error", "unhandledrejection"]) {
    self.addEventListener(kind, (event) => event.preventDefault());
  }
  self.onmessage = ({ data, ports: [port] }) => {
    self.onmessage = null;
    serve(data, port).catch((error) => port.postMessage({ problem: String(error) }));
  };
}
