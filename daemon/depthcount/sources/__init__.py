"""Where frames come from: a Kinect, a recording or the simulator."""
