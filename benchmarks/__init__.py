"""Benchmarks of speed and of playing strength. Run one with `make bench NAME=strength`."""
