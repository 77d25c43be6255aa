"""Builders of HTML and SVG elements."""
