"""The text, markup and shapes that the screens and the terminal share. Nothing here needs a browser."""
