"""The student's side of the line. The referee trusts nothing that comes from here."""
