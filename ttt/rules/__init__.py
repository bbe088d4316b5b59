"""What is legal and who has won. Imports nothing else from `ttt`."""
