"""Hosted games: rooms, where they are stored, and the routes to them."""
