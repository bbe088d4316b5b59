"""This package reads what a class has handed in, and finds out whose each piece of work is.

`uploads` turns files and zips into documents. `owners` tells from their paths whose they are, and
`folders` makes a `Submission` for each student. `responses` does both for the rows of a table.
Nothing here runs any code, or writes any file.
"""
