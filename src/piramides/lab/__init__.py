"""Simulating many games between bots, and reporting their statistics."""
