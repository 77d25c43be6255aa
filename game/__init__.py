"""Double Six: dice darts, round the clock and dice archery."""

import sys

# Pyodide is on Python 3.14.
if sys.version_info < (3, 14 if sys.platform == "emscripten" else 15):
    sys.exit("Double Six needs Python 3.15 or later.")
