"""Times the page in Chromium. docs/performance.md has the method and the figures."""
