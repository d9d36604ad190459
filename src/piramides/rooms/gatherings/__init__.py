"""Gatherings: rounds of rooms, with a running score.

An organiser's gathering has a code and a roster. One table's rematches are a gathering too, with
neither: its people are whoever sits there.
"""
