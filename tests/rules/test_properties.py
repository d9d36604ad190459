import pickle
import random

import pytest
from hypothesis import given

from piramides import (
    AmbiguousMoveError,
    Exchange,
    Game,
    GameError,
    IllegalMoveError,
    Move,
    Pass,
    Piece,
    Place,
)
from piramides.rules import possible_game
from tests.positions import games, legal, pieces, position


@given(games())
def test_fifteen_pyramids_and_all_cards_are_always_accounted_for(end):
    game = end.rewound()
    for move in end.moves:
        game = game.play(move)
        assert sorted(piece for tower in game.towers for piece in tower) == sorted(Piece)
        held = [card.id for cards in (*game.hands, *game.won, game.pile) for card in cards]
        assert sorted(held) == sorted(card.id for card in game.deck)
    assert game == end


@given(games())
def test_every_move_outside_the_legal_ones_is_refused(game):
    allowed = set(game.legal_moves())
    goals = [None, *(card.id for card in (*game.hands[game.turn], *game.pile[:1]))]
    places = [Place(a, b, goal) for a in Piece for b in (*Piece, None) for goal in goals]
    for move in (*places, *(Exchange(card.id) for card in game.deck), Pass()):
        if move in allowed:
            assert game.play(move).moves[-1] == move
            continue
        meant = [full for full in allowed if str(full).startswith(f"{move}:")]
        if len(meant) == 1:  # Its only goal may be left out.
            assert game.play(move) == game.play(meant[0])
        else:
            with pytest.raises(AmbiguousMoveError if meant else IllegalMoveError):
                game.play(move)


@given(games())
def test_notation_round_trips(game):
    for move in (*game.moves, *game.legal_moves()):
        assert Move.parse(str(move)) == Move.parse(str(move).upper()) == move


@given(games())
def test_a_possible_game_gives_the_same_view(game):
    for seat in (None, game.turn):
        assert possible_game(game.view(seat), random.Random(1)).view(seat) == game.view(seat)


def test_a_view_is_the_same_whatever_the_unseen_cards_are():
    order = list(Game.new(seed=1).order)
    one, other = (Game.new(3, order=order[:3] + rest) for rest in (order[3:], order[:2:-1]))
    assert one.view(0) == other.view(0)
    assert one.view() == other.view()
    assert one.view(1) != other.view(1)


def test_possible_games_differ_in_what_the_seat_cannot_see():
    view = Game.new(seed=1).play("r3-t").view(0)
    assert len({possible_game(view, random.Random(n)).hands[1] for n in range(10)}) > 5


def test_only_the_seat_on_turn_has_legal_moves():
    game = Game.new(seed=1)
    assert game.view(0).legal_moves() == game.legal_moves()
    assert game.view(1).legal_moves() == game.view().legal_moves() == game.view().hand == ()


@given(games())
def test_a_view_checks_a_move_as_the_game_would_play_it(game):
    def answer(ask, move):
        try:
            return ask(move)
        except GameError as refusal:
            return type(refusal), refusal.code

    view = game.view(game.turn)
    paths = [Place(piece, onto) for piece in Piece for onto in (*Piece, None)]
    for move in (*paths, *(Exchange(card.id) for card in game.deck), Pass(), "nonsense"):
        assert answer(view.check, move) == answer(lambda one: game.play(one).moves[-1], move)


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_seat_on_turn_may_lift_or_move(seat):
    view = Game.new().view(seat)
    assert view.liftable() == []
    with pytest.raises(IllegalMoveError, match="seat on turn"):
        view.check("r3-t")


def test_what_may_be_lifted_includes_a_pyramid_with_nowhere_to_land():
    game = position("y3 g3 b3 k3 r2 y2 g2 b2, k2 r1 y1 g1 b1 k1", locked="g2 b2")
    assert game.view(0).liftable() == [pieces("k1"), pieces("g1 b1 k1"), pieces("r3")]
    assert not [move for move in legal(game) if move.startswith("r3")]


@given(games())
def test_a_rewound_game_is_the_one_that_stood_then(game):
    then = Game.new(
        game.players, order=game.order, deck=game.deck, rules=game.rules, first=game.first
    )
    for turns, move in enumerate(game.moves):
        assert game.rewound(turns) == then
        then = then.play(move)
    assert game.rewound(len(game.moves)) == game


def test_a_very_long_game_can_be_pickled_compared_and_hashed():
    game = Game.new(seed=1)
    for _ in range(3000):
        game = game.play(Exchange(game.hands[game.turn][0].id))
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), len(copy.history)) == (game, hash(game), 3000)
