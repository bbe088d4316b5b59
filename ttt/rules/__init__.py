"""What is legal and who has won. Of the rest of `ttt` it imports only `sentences`."""
