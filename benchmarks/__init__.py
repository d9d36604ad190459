"""What is timed or measured. Run one with `make bench NAME=strength`."""
