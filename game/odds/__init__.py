"""Exact odds, computed from the rules' step functions without simulation."""
