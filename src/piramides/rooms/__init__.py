"""Rooms: games that people join from their devices. Start reading at `commands.py`.

A room is a list of `events`. `fold` turns them into a `Room`, `decide` says which events a command
causes, and `state` shows a room to one device. Nothing here knows of HTTP, SQL or threads.
"""
