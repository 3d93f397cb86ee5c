"""Pictures and videos of what the pipeline found."""
