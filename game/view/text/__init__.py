"""Formatting and parsing of names, numbers and chances as plain text."""
