"""Describing a game for the page. Everything here is made from a `View`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from piramides.art.picture import has_picture, picture_id
from piramides.bots.coach import Hint
from piramides.locales import printable
from piramides.rooms import models
from piramides.rules import Card, Place, Turn, View
from piramides.rules.cards_only import CardsView
from piramides.rules.ending import cards_that_count, races

NO_SECRETS = models.Secrets(hand=[], legal_moves=[], lifts=[], unformed=[])


def public_scene(view: View, moves: Sequence[models.Turn]) -> models.PublicScene:
    """Describe what everyone can see, with these as the latest moves."""
    history, outcome = view.history, view.outcome
    return models.PublicScene(
        turn=None if outcome else view.turn,
        turns=len(history),
        towers=view.towers,
        locked=view.locked,
        built=history[-1].built.towers if history and history[-1].goal else None,
        pile_size=view.pile_size,
        rules=view.rules,
        scores=[_score(view, seat) for seat in range(view.players)],
        moves=list(moves),
        outcome=outcome,
    )


def secrets(view: View) -> models.Secrets:
    must_form = view.rules.claim == "formed"
    return models.Secrets(
        hand=ids(view.hand),
        legal_moves=[str(move) for move in view.legal_moves()],
        lifts=[lifted[0] for lifted in view.liftable()],
        unformed=ids(card for card in view.hand if must_form and view.table.shows(card.figure)),
    )


def cards_scene(view: CardsView, recent_moves: int) -> models.PublicScene:
    """Describe what everyone can see of a game of cards only."""
    numbered = list(enumerate(view.history, start=1))[-recent_moves:]
    moves = [models.Turn(number=n, seat=seat, move=str(move)) for n, (seat, move) in numbered]
    return models.PublicScene(
        turn=None,
        turns=len(view.history),
        towers=(),
        locked=(),
        built=None,
        pile_size=view.pile_size,
        rules=view.rules,
        scores=[_score(view, seat) for seat in range(len(view.won))],
        moves=moves,
        outcome=view.outcome,
        last_shown=view.last_shown[1].id if view.last_shown else None,
    )


def cards_secrets(view: CardsView) -> models.Secrets:
    return replace(NO_SECRETS, hand=ids(view.hand), legal_moves=[*map(str, view.legal_moves())])


def hint(view: View, advice: Hint) -> models.Hint:
    """Describe the coach's advice to the seat on turn, with its move as if it had been made."""
    return models.Hint(
        turns=len(view.history),
        turn=turn(len(view.history) + 1, Turn(view.turn, advice.move, view.table)),
        why=advice.why,
        card=advice.card.id if advice.card else None,
        rival=advice.rival,
        message=advice.message,
        moves_left=advice.moves_left,
        piece=advice.piece,
    )


def cards(deck: Iterable[Card]) -> list[models.Card]:
    return [
        models.Card(
            id=card.id,
            frame=card.frame,
            figure=card.figure,
            name=models.Names(es=printable(card.name("es")), en=printable(card.name("en"))),
            picture=has_picture(card),
            picture_id=picture_id(card),
        )
        for card in deck
    ]


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _score(view: View | CardsView, seat: int) -> models.Score:
    won = view.won[seat]
    progress = races(won, view.rules)
    counted = [ids(cards_that_count(won, race.reason)) for race in progress]
    return models.Score(
        won=ids(won), hand_size=view.hand_sizes[seat], races=progress, counted=counted
    )


def turn(number: int, played: Turn, by_stand_in: bool = False) -> models.Turn:
    move = played.move
    if not isinstance(move, Place):
        return models.Turn(number=number, seat=played.seat, move=str(move), by_stand_in=by_stand_in)
    tower = played.before.tower_of(move.piece)
    height = tower.index(move.piece)
    return models.Turn(
        number=number,
        seat=played.seat,
        move=str(move),
        lifted=tower[height:],
        left=tower[height - 1] if height else None,
        onto=move.onto,
        goal=move.goal,
        by_stand_in=by_stand_in,
    )
