"""This package holds the commands that run students' files.

Each file runs in a process of its own, which is not a sandbox.
"""

NO_SANDBOX = (
    "Each file runs in a process of its own, with all your rights: this is no sandbox."
    " For code that you have not read, use the workshop page."
)
