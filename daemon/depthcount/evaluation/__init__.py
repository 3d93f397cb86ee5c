"""Metrics, baselines and the benchmark. The running service imports none of this."""
