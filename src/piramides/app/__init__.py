"""What the page can ask of a host. `calls.py` is the list; each host only carries the calls."""
