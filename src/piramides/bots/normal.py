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
from piramides.bots.urgency import is_holding_a_lead, urgency
from piramides.rules import Card, Colour, Exchange, Move, Place, Rules, Table, View
from piramides.rules.ending import races

DISTANCE_DECAY = 0.5
"""Multiplies a card's value for each further move that its figure needs."""

BLOCKING_WEIGHT = 0.45
LEADERS_BLOCKING_WEIGHT = 2.0
"""What that rises to for the leader, as a limit of rounds nears. For the others it falls to 0."""

BORED_AFTER = 30
"""The turns without a goal over which blocking fades out. Bots that always block never finish."""

NOISE = 0.01
MAX_SUSPECTED_CARDS = 12
WINNING_WORTH = 3.0
HOARDED_WORTH, UNWANTED_WORTH = 1.6, 0.5


@dataclass(frozen=True, slots=True)
class Habits:
    """The mistakes that make a weaker bot of this one. By default there are none."""

    overlooks: float = 0
    """The probability of not looking for threats on a turn."""

    rounds_remembered: int = 4
    chases_one_card: bool = False
    hoards: Colour | None = None
    """The frame of the cards that it would rather build and draw."""


def choose(view: View, rng: random.Random, habits: Habits = Habits()) -> Move:
    """Score if possible, or else maximise the hand's value minus the danger from opponents."""
    worth = _own_worths(view, view.hand, habits)
    moves = view.legal_moves()
    if goals := scoring_moves(moves):
        return max(goals, key=lambda move: worth[view.deck.card(str(move.goal))])

    staleness = 0 if is_holding_a_lead(view) else view.turns_without_goal() / BORED_AFTER
    blocking_weight = BLOCKING_WEIGHT * max(0.0, 1 - staleness)
    at_the_limit = LEADERS_BLOCKING_WEIGHT if is_holding_a_lead(view) else 0.0
    blocking_weight += urgency(view) * (at_the_limit - blocking_weight)
    is_watching = blocking_weight and not (habits.overlooks and rng.random() < habits.overlooks)
    threats = _threats(view, habits.rounds_remembered).items() if is_watching else ()
    if habits.chases_one_card:
        worth |= dict.fromkeys(view.hand[1:], 0.0)
    noise = NOISE * (1 + staleness**2)
    reach = view.most_turns(view.turn) - 1
    draw_value = _expected_value_of_a_draw(view, reach, habits) if view.pile_size else 0.0

    options = []
    for move in moves:
        table = view.table.after(move) if isinstance(move, Place) else view.table.unlocked()
        distances = Distances(table, view.rules.claim)
        card_values = {one.id: worth[one] * _nearness(one, distances, reach) for one in view.hand}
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


def _worths(view: View, seat: int, cards: Sequence[Card]) -> dict[Card, float]:
    """Weigh each card: 1, or more if it wins for the seat or brings its nearest ending nearer."""
    won, winning = view.won[seat], view.winning_frames(seat)

    def shortfall(*more: Card) -> int:
        return min(race.need - race.have for race in races((*won, *more), view.rules))

    now, one_of_each_frame = shortfall(), {card.frame: card for card in cards}
    by_frame = {
        frame: WINNING_WORTH if frame in winning else 1.4 if shortfall(card) < now else 1.0
        for frame, card in one_of_each_frame.items()
    }
    return {card: by_frame[card.frame] for card in cards}


def _own_worths(view: View, cards: Sequence[Card], habits: Habits) -> dict[Card, float]:
    worths = _worths(view, view.turn, cards)
    if habits.hoards:
        for card in worths:
            worths[card] *= HOARDED_WORTH if card.frame is habits.hoards else UNWANTED_WORTH
    return worths


def _nearness(card: Card, distances: Distances, reach: float) -> float:
    """A figure that needs more moves than `reach` is worth nothing."""
    distance = distances.to(card.figure)
    return DISTANCE_DECAY**distance if distance <= reach else 0.0


def _expected_value_of_a_draw(view: View, reach: float, habits: Habits) -> float:
    distances = Distances(view.table, view.rules.claim)
    worths = _own_worths(view, view.unseen(), habits).items()
    return fmean(worth * _nearness(card, distances, reach) for card, worth in worths)


def _threats(view: View, rounds: int) -> dict[Card, float]:
    """Weigh each card that opponents may hold by its probability and its worth to them.

    Seats that play later count for less, since others can block them.
    """
    harm: dict[Card, float] = defaultdict(float)
    for turns_away in range(1, view.players):
        seat = (view.turn + turns_away) % view.players
        if not view.most_turns(seat):
            continue
        probability = suspected_cards(view, seat, rounds)
        suspects = sorted(probability, key=lambda card: -probability[card])[:MAX_SUSPECTED_CARDS]
        for card, worth in _worths(view, seat, suspects).items():
            harm[card] += probability[card] * worth / turns_away / (view.players - 1)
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
