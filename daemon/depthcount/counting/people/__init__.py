"""Who is in the foreground: bodies, tracks, and telling people from things."""
