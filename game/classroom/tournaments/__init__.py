"""Knock-outs, leagues and single rounds: draws, fixtures, results and late entries."""
