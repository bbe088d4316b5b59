"""The engine service, its worker, and the computer opponent. Fetched on first use."""
