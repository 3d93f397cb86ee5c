"""The daemon: the frame loop, what it reports, its health and systemd."""
