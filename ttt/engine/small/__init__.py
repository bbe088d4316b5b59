"""Classic and misère, solved outright."""
