"""The `piramides` command: one thin module for each of its commands."""

from piramides.cli.app import main

__all__ = ["main"]
