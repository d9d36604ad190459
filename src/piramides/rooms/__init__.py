"""Rooms: games that people join from their devices. Start reading at `service.py`.

A room is a list of `events`. `fold` turns them into a `Room`, `commands` decide which event a
request causes, and `state` shows a room to one device. Nothing here knows of HTTP, SQL or threads.
"""
