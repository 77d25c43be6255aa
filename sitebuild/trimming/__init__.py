"""Removes from Pyodide what the page cannot reach. docs/build.md gives the reasoning."""
