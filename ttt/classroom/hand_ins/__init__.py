"""Reads what a class has handed in, and finds out whose each piece of work is.

`uploads` turns files and zips into documents. `folders` tells from their paths whose they are, and
`responses` does so from the rows of a table. Both give a `Submission` for each student. Nothing
here runs any code, or writes any file.
"""
