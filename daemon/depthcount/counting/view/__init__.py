"""What the sensor can see: the floor, and whether it is covered, blinded or bumped."""
