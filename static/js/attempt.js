/** What `action` gives, or `fallback` if it throws: MicroPython cannot catch that itself. */
export function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}
