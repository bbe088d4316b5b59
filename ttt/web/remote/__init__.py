"""Games with a friend far away, in the page. They are fetched when one comes on the board."""
