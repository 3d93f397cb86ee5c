"""Scores masks against ground truth, beside the baselines."""
