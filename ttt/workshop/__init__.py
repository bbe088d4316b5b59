"""This package is the workshop's page. Only `view/` knows PyScript and the DOM.

The workshop always runs on Pyodide, so it may use all of Python.
"""
