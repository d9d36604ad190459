"""Puzzles from a player's own games. An id holds the whole puzzle, so nothing else is kept."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from piramides.bots.distance import Distances
from piramides.bots.reasons import explain
from piramides.bots.solver import solve
from piramides.locales import Words
from piramides.puzzles.puzzle import Puzzle
from piramides.rules import STANDARD_DECK, Card, Game, GameError, Piece, Rules, Table, Tower
from piramides.rules.card import NO_PICTURE
from piramides.rules.piece import COLOUR_OF_LETTER

PREFIX = "own-"

_MOST_PAR = 3
_MOST_FROM_A_GAME = 3
_MOST_TURNS_SEARCHED = 300
_BETTER_THINGS_TO_DO = ("blocks", "spoils", "two_threats", "one_away", "builds", "waits")

_PIECE = "[rygbk][123]"
_ID = re.compile(
    rf"{PREFIX}((?:{_PIECE}_?){{15}})-((?:{_PIECE}){{0,3}})-([rygbk])((?:{_PIECE}){{3}})(-\d{{1,12}})?"
)


def missed_goals(game: Game, seats: Collection[int], open_hands: bool = False) -> list[str]:
    """Return the ids of a few goals that these seats had within reach and missed, nearest first.

    A goal in one move was missed if the seat scored nothing, and had no reason to put it off. One
    in two or three was missed if the seat never scored the card, and neither built nor defended.
    """
    moves, found = game.moves, dict[Card, Table]()

    @cache
    def reason(turn: int) -> str:
        then = game.rewound(turn)
        return explain(then.view(then.turn), moves[turn], then.hands if open_hands else None).why

    def was_missed(par: int, turn: int, card: Card) -> bool:
        if par > 1 and card in game.won[game.history[turn].seat]:
            return False
        return reason(turn) != "puts_off" and (par == 1 or reason(turn) not in _BETTER_THINGS_TO_DO)

    for par, turn, card in sorted(_within_reach(game, seats), key=lambda one: one[0]):
        played = game.history[turn]
        is_new = card not in found and played.before not in found.values()
        if is_new and was_missed(par, turn, card):
            found[card] = played.before
        if len(found) == _MOST_FROM_A_GAME:
            break
    return [_id_of(table, card) for card, table in found.items()]


def read(puzzle_id: str) -> Puzzle:
    """Solve the puzzle that an id describes, or raise a `GameError`. It may end with a time.

    >>> read("own-b1b2b3_g1g2g3_k1k2k3y3_r1r2r3_y1y2--ky3k3y2").par
    3
    """
    if not (parts := _ID.fullmatch(puzzle_id.lower())):
        raise GameError("no_such_puzzle", id=puzzle_id)
    table = Table(tuple(sorted(map(_pieces, parts[1].strip("_").split("_")))), _pieces(parts[2]))
    if {piece for tower in table.towers for piece in tower} != set(Piece):
        raise GameError("no_such_puzzle", id=puzzle_id)
    card = _card(parts[3], _pieces(parts[4]))
    if not (solution := solve(table, [card], Rules(), locks=True, limit=_MOST_PAR)):
        raise GameError("no_such_puzzle", id=puzzle_id)
    return Puzzle(_id_of(table, card) + (parts[5] or ""), table, (card,), tuple(solution))


def _within_reach(game: Game, seats: Collection[int]) -> Iterator[tuple[int, int, Card]]:
    """Yield a par, a turn and a card, latest first, if the game's own rules give the same par."""
    for turn in reversed(range(len(game.history))[-_MOST_TURNS_SEARCHED:]):
        played = game.history[turn]
        if played.seat not in seats or played.goal:
            continue
        view, table = game.rewound(turn).view(played.seat), played.before
        most, estimate = int(min(_MOST_PAR, view.most_turns(view.turn))), Distances(table, "formed")
        for card in (card for card in view.hand if estimate.to(card.figure) <= most):
            pars = {
                len(solve(table, [card], rules, locks=True, limit=most) or ())
                for rules in {Rules(), Rules(claim=game.rules.claim, lock=game.rules.lock)}
            }
            if len(pars) == 1 and (par := pars.pop()):
                yield par, turn, card


def _id_of(table: Table, card: Card) -> str:
    frame = next(letter for letter, colour in COLOUR_OF_LETTER.items() if colour == card.frame)
    towers = "_".join(map("".join, table.towers))
    return f"{PREFIX}{towers}-{''.join(table.locked)}-{frame}{''.join(card.figure)}"


def _card(letter: str, figure: Tower) -> Card:
    """Find the standard card that looks like this. One of any other deck has lost its name."""
    frame = COLOUR_OF_LETTER[letter]
    alike = (card for card in STANDARD_DECK if (card.frame, card.figure) == (frame, figure))
    names = Words("es")("puzzle.own.card"), Words("en")("puzzle.own.card")
    return next(alike, None) or Card("own", frame, figure, *names, picture=NO_PICTURE)


def _pieces(text: str) -> Tower:
    return tuple(map(Piece, re.findall("..", text)))
