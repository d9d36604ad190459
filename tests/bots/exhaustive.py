"""A plain breadth-first search, by the rules alone, against which the solver is checked."""

from piramides.rules.scoring import goals_scored


def can_score(table, card, rules):
    if not any(map(table.shows, card.joins)):  # One move makes at most one join.
        return False
    return any(goals_scored(table, move, [card], rules.claim) for move in table.places(rules.lock))


def fewest_moves(table, card, rules, limit, locks=False):
    """The fewest moves that score the card, or None if that is over the limit."""
    layer, seen = {table}, set()
    for moves in range(1, limit + 1):
        if any(can_score(one, card, rules) for one in layer):
            return moves
        if moves < limit:
            seen |= layer
            after = (one.after(move) for one in layer for move in one.places(rules.lock))
            layer = {one if locks else one.unlocked() for one in after} - seen
    return None
