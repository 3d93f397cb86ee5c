"""The set-up page: a live picture and a floor plan to draw on, served over HTTP."""
