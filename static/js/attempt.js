/**
 * Return the result of `action`, or `fallback` if it throws. MicroPython cannot catch a JavaScript
 * exception. This is a file of its own because the separate bundle of static/live/ uses it too.
 */
export function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}
