"""A match as this device plays it: its history, mode, answers and corrections."""
