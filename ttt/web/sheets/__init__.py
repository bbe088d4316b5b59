"""The dialog with the opponents, the games, the menu and the help. Fetched on first use."""
