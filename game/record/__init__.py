"""A match as data: its history, its serialized formats and its statistics."""
