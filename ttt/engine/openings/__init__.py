"""The opening table of four in a row. The page fetches it only for Expert and for advice."""
