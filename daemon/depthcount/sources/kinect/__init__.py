"""The Kinect v1, through freenect. Importing this package loads nothing else."""
