"""Times the page in Chromium. docs/reference/performance.md has the method and the figures."""
