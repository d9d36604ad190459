"""A room is a list of events. `room` folds them, `commands` makes them, `hub` keeps them live."""
