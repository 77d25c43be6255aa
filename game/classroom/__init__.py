"""Class lists, draws and tournaments."""
