"""Recordings on disk: finding their frames, decoding them and writing new ones."""
