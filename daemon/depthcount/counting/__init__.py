"""From foreground to people, tracks, zones and lines. No socket, thread or clock."""
