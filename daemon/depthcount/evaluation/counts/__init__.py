"""Scores counts against the truth of simulated scenes."""
