"""Colour and depth together. docs/fusion.md gives the rules and their reasons."""
