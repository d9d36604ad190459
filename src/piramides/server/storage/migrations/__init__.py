"""Alembic runs these at every start."""
