"""Analysis, review, variations and setting up a position. Fetched on first use."""
