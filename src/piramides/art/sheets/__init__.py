"""Print and play: all that a real table needs, as one vector PDF."""
