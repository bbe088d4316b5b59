"""Live play in the page. It is fetched at Invite or Join, or on return to a live game."""
