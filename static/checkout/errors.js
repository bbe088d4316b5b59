// Show errors at the foot of the page, where a programmer will see them. Python's errors come with
// their files and lines.

const STYLE = `position: fixed; inset: auto 0 0; max-height: 45vh; width: auto; margin: 0;
  padding: 0.75rem 1rem; overflow: auto; border: 0; border-top: 3px solid #ff8a80;
  background: #2b0f12; color: #ffe9e7; font: 0.8rem/1.45 monospace; white-space: pre-wrap;
  overflow-wrap: anywhere`;

function newBox() {
  const box = Object.assign(document.createElement("pre"), { id: "traceback", popover: "manual" });
  const close = Object.assign(document.createElement("button"), { onclick: () => box.remove() });
  box.style.cssText = STYLE;
  close.style.cssText = "position: sticky; top: 0; float: right; color: inherit";
  close.append("Dismiss");
  box.append(close);
  document.body.append(box);
  box.showPopover(); // A popover shows above an open dialog too.
  return box;
}

function show(problem) {
  const box = document.getElementById("traceback") ?? newBox();
  box.append(`${String(problem?.message ?? problem).trimEnd()}\n`);
  box.scrollTop = box.scrollHeight;
}

export function showErrorsInPage() {
  // PyScript sends Python's stderr, and the exceptions of the page's script, to the console.
  const log = console.error;
  console.error = (...parts) => {
    log(...parts);
    parts.forEach(show);
  };
  // An exception in a handler comes out as JavaScript's own.
  addEventListener("error", ({ error, message, filename, lineno }) => {
    show(error?.name === "PythonError" ? error : `${filename}, line ${lineno}: ${message}`);
  });
  addEventListener("unhandledrejection", (event) => show(event.reason));
}
