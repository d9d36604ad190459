"""What the page can ask of a backend. `calls.py` is the list; a backend only carries them."""
