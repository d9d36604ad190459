"""What the page can ask of a backend. `calls/` is the list; a backend only carries them."""
