"""Requests, the settings in force, totals and rooms. No socket, thread or clock."""
