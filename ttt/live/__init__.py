"""The protocol of live play, which docs/live.md describes. It knows no relay and no cipher."""
