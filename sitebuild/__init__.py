"""Turns the sources and the pinned runtime into the static site and the one-file edition."""

import game  # noqa: F401  (it refuses a Python that is too old)
