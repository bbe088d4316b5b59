"""The computer opponent, in the page and in the worker. Fetched on first use."""
