"""Extraction of pupils' names from typed or pasted text."""
