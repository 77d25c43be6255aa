"""Markup that several screens share."""
