"""The arithmetic questions of a match or a practice round, and how answers are checked."""
