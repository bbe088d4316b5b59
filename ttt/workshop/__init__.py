"""The workshop's page, on Pyodide. Only `view/` knows PyScript and the DOM."""
