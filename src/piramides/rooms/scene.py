"""Describing a game for the page. Everything here is made from a `View`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from piramides.art.picture import has_picture, picture_id
from piramides.bots.coach import Hint
from piramides.locales import printable
from piramides.rooms import scene_models
from piramides.rules import Card, Exchange, Piece, Place, Rules, Turn, View
from piramides.rules.cards_only import CardMove, CardsView
from piramides.rules.ending import Race, cards_that_count, races, winning_frames

Hands = list[list[str]] | None


def public_table(
    view: View, moves: Sequence[scene_models.Turn], hands: Hands
) -> scene_models.PublicTable:
    """Describe what everyone can see, with these as the latest moves and the open hands."""
    history, outcome = view.history, view.outcome
    # Where only the very same trio is locked, one that has fallen apart is free.
    is_locked = (
        view.rules.lock == "pieces" or len(view.locked) <= 1 or view.table.shows(view.locked)
    )
    return scene_models.PublicTable(
        turn=None if outcome else view.turn,
        turns=len(history),
        towers=view.towers,
        locked=view.locked if is_locked else (),
        built=history[-1].built.towers if history and history[-1].goal else None,
        pile_size=view.pile_size,
        rules=view.rules,
        scores=[_score(view, seat) for seat in range(view.players)],
        hands=hands,
        moves=list(moves),
        outcome=outcome,
        limit=view.limit,
    )


def table_secrets(view: View, can_move: bool = True) -> scene_models.TableSecrets:
    must_form = view.rules.claim == "formed"
    secrets = scene_models.TableSecrets(
        hand=ids(view.hand),
        legal_moves=[],
        exchanges={},
        lifts={str(lifted[0]): [] for lifted in view.liftable() if can_move},
        passing=None,
        exchanged=ids(draw.returned for draw in view.draws if draw.returned),
        unformed=ids(card for card in view.hand if must_form and view.table.shows(card.figure)),
    )
    for move in view.legal_moves() if can_move else ():
        if isinstance(move, Place):
            secrets.lifts[move.piece].append(landing := _landing(move.piece, move.onto, move.goal))
            text = landing.move
        elif isinstance(move, Exchange):
            text = secrets.exchanges[str(move.card)] = str(move)
        else:
            text = secrets.passing = str(move)
        secrets.legal_moves.append(text)
    return secrets


@lru_cache(maxsize=1024)  # Each turn lists some forty, of only 240 that score nothing.
def _landing(piece: Piece, onto: Piece | None, goal: str | None) -> scene_models.Landing:
    return scene_models.Landing(onto=onto, goal=goal, move=str(Place(piece, onto, goal)))


def table_scene(
    view: View, moves: Sequence[scene_models.Turn], hands: Hands = None
) -> scene_models.TableScene:
    return scene_models.TableScene(
        **vars(public_table(view, moves, hands)), **vars(table_secrets(view))
    )


def public_cards(view: CardsView, recent_moves: int, hands: Hands) -> scene_models.PublicCards:
    """Describe what everyone can see of a game of cards only."""
    turns, shown = len(view.history), view.last_shown
    latest = enumerate(view.history[-recent_moves:], start=max(0, turns - recent_moves) + 1)
    return scene_models.PublicCards(
        turns=turns,
        pile_size=view.pile_size,
        rules=view.rules,
        scores=[_score(view, seat) for seat in range(len(view.won))],
        hands=hands,
        moves=[_card_turn(number, seat, move) for number, (seat, move) in latest],
        outcome=view.outcome,
        last_shown=scene_models.ShownCard(seat=shown[0], card=shown[1].id) if shown else None,
        withdrawal=str(CardMove("withdraw", shown[1].id)) if shown else None,
    )


def cards_secrets(view: CardsView, can_move: bool) -> scene_models.CardsSecrets:
    moves = view.legal_moves() if can_move else []
    return scene_models.CardsSecrets(
        hand=ids(view.hand),
        legal_moves=[*map(str, moves)],
        exchanges={str(move.card): str(move) for move in moves if move.action == "x"},
        shows={str(move.card): str(move) for move in moves if move.action == "show"},
    )


def hint(view: View, advice: Hint) -> scene_models.Hint:
    """Describe the coach's advice to the seat on turn, with its move as if it had been made."""
    return scene_models.Hint(
        turns=len(view.history),
        turn=turn(len(view.history) + 1, Turn(view.turn, advice.move, view.table)),
        why=advice.why,
        card=advice.card.id if advice.card else None,
        rival=advice.rival,
        message=advice.message,
        moves_left=advice.moves_left,
        piece=advice.piece,
        other=advice.other.id if advice.other else None,
        count=advice.count,
        figure=advice.subject.figure if advice.subject else (),
        danger=turn(0, Turn(view.turn, advice.danger, view.table)) if advice.danger else None,
    )


def cards(deck: Iterable[Card]) -> list[scene_models.Card]:
    return [
        scene_models.Card(
            id=card.id,
            frame=card.frame,
            figure=card.figure,
            name=scene_models.Names(es=printable(card.name("es")), en=printable(card.name("en"))),
            picture=has_picture(card),
            picture_id=picture_id(card),
        )
        for card in deck
    ]


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _score(view: View | CardsView, seat: int) -> scene_models.Score:
    won = view.won[seat]
    outcome, has_won = view.outcome, bool(view.outcome and view.outcome.winner == seat)
    can_score = not outcome and view.hand_sizes[seat]
    progress, frames = _progress(won, view.rules)
    if isinstance(view, View) and view.rules.rounds:
        frames = [*map(str, view.winning_frames(seat))]
    return scene_models.Score(
        won=ids(won),
        hand_size=view.hand_sizes[seat],
        races=progress,
        winning_frames=frames if can_score else [],
        winning_cards=ids(cards_that_count(won, outcome.reason)) if outcome and has_won else [],
    )


@lru_cache(maxsize=4096)  # It changes only with a goal.
def _progress(won: tuple[Card, ...], rules: Rules) -> tuple[list[Race], list[str]]:
    return races(won, rules), [*map(str, winning_frames(won, rules))]


def _card_turn(number: int, seat: int, move: CardMove) -> scene_models.CardTurn:
    return scene_models.CardTurn(
        number=number,
        seat=seat,
        move=str(move),
        kind="exchange" if move.action == "x" else move.action,
        card=move.card,
    )


def turn(number: int, played: Turn) -> scene_models.Turn:
    move = played.move
    described = partial(scene_models.Turn, number=number, seat=played.seat, move=str(move))
    if not isinstance(move, Place):
        return described(kind="exchange" if isinstance(move, Exchange) else "pass")
    tower = played.before.tower_of(move.piece)
    height = tower.index(move.piece)
    left = tower[height - 1] if height else None
    return described(kind="place", lifted=tower[height:], left=left, onto=move.onto, goal=move.goal)
