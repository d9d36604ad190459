"""The normal bot looks one move ahead: it builds, blocks, and exchanges hopeless cards."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from piramides.bots.distance import Distances
from piramides.bots.goals import scoring_moves
from piramides.bots.suspicion import suspected_cards
from piramides.rules import Card, Exchange, Move, Place, Rules, Table, View
from piramides.rules.ending import races, winning_reason

DISTANCE_DECAY = 0.5
"""Multiplies a card's value for each further move that its figure needs."""

BLOCKING_WEIGHT = 0.45
PATIENCE = 30
"""The turns without a goal over which blocking fades out. Bots that always block never finish."""

NOISE = 0.01
MAX_SUSPECTED_CARDS = 12
WINNING_WORTH = 3.0


@dataclass(frozen=True, slots=True)
class Habits:
    """The mistakes that make a weaker bot of this one. By default there are none."""

    overlooks: float = 0
    """The probability of not looking for threats on a turn."""

    rounds_remembered: int = 4
    chases_one_card: bool = False


def choose(view: View, rng: random.Random, habits: Habits = Habits()) -> Move:
    """Score if possible, or else maximise the hand's value minus the danger from opponents."""
    worth = {card: card_worth(card, view.won[view.turn], view.rules) for card in view.hand}
    moves = view.legal_moves()
    if goals := scoring_moves(moves):
        return max(goals, key=lambda move: worth[view.deck.card(str(move.goal))])

    staleness = view.turns_without_goal() / PATIENCE
    blocking_weight = BLOCKING_WEIGHT * max(0.0, 1 - staleness)
    is_watching = blocking_weight and not (habits.overlooks and rng.random() < habits.overlooks)
    threats = _threats(view, habits.rounds_remembered).items() if is_watching else ()
    if habits.chases_one_card:
        worth |= dict.fromkeys(view.hand[1:], 0.0)
    noise = NOISE * (1 + staleness**2)
    draw_value = _expected_value_of_a_draw(view) if view.pile_size else 0.0

    options = []
    for move in moves:
        table = view.table.after(move) if isinstance(move, Place) else view.table.unlocked()
        distances = Distances(table, view.rules.claim)
        card_values = {card.id: worth[card] * _nearness(card, distances) for card in view.hand}
        if isinstance(move, Exchange) and worth[view.deck.card(str(move.card))]:
            card_values[str(move.card)] = draw_value
        options.append((sum(card_values.values()) + rng.gauss(0, noise), move, table, distances))

    best, best_value = moves[0], -math.inf
    for hand_value, move, table, distances in sorted(options, key=lambda option: -option[0]):
        if hand_value <= best_value:
            break  # Danger only subtracts, so no later move can be better.
        danger = sum(harm * _danger(card, table, distances, view.rules) for card, harm in threats)
        if (value := hand_value - blocking_weight * danger) > best_value:
            best, best_value = move, value
    return best


def card_worth(card: Card, won: Sequence[Card], rules: Rules) -> float:
    """Weigh a card: 1, or more if showing it wins or brings the nearest ending nearer."""
    if winning_reason((*won, card), rules):
        return WINNING_WORTH
    before = min(race.need - race.have for race in races(won, rules))
    after = min(race.need - race.have for race in races((*won, card), rules))
    return 1.4 if after < before else 1.0


def _nearness(card: Card, distances: Distances) -> float:
    return DISTANCE_DECAY ** distances.to(card.figure)


def _expected_value_of_a_draw(view: View) -> float:
    distances = Distances(view.table, view.rules.claim)
    won = view.won[view.turn]
    one_of_each_frame = {card.frame: card for card in view.unseen()}
    worth = {frame: card_worth(card, won, view.rules) for frame, card in one_of_each_frame.items()}
    return fmean(worth[card.frame] * _nearness(card, distances) for card in view.unseen())


def _threats(view: View, rounds: int) -> dict[Card, float]:
    """Weigh each card that opponents may hold by its probability and its worth to them.

    Seats that play later count for less, since others can block them.
    """
    harm: dict[Card, float] = defaultdict(float)
    for turns_away in range(1, view.players):
        seat = (view.turn + turns_away) % view.players
        suspects = sorted(suspected_cards(view, seat, rounds).items(), key=lambda pair: -pair[1])
        for card, probability in suspects[:MAX_SUSPECTED_CARDS]:
            worth = card_worth(card, view.won[seat], view.rules)
            harm[card] += probability * worth / turns_away / (view.players - 1)
    return harm


def _danger(card: Card, table: Table, distances: Distances, rules: Rules) -> float:
    """Rate from 0 to 1 how easily an opponent could score the card from this table."""
    distance = distances.to(card.figure)
    if distance > 1:
        return 0.2 * DISTANCE_DECAY**distance
    bottom, middle, top = card.figure
    finisher = top if table.shows((bottom, middle)) else middle
    is_locked = table.is_locked(table.lifted_with(finisher), rules.lock)
    return 0.3 if is_locked and not table.shows(card.figure) else 1.0
