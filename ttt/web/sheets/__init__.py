"""What the dialog shows, and what its controls do. Fetched on first use."""
