import pytest
from hypothesis import assume, given

from piramides import STANDARD_DECK, GameError, bots
from piramides.bots.coach import position_of
from piramides.bots.kernel.layout import NO_CARD
from tests.fair_play import bot_turn_in_a_room, hint_in_a_room, with_other_unseen_cards
from tests.positions import after, bee_in_the_making, dealt, games, legal, position, with_cards

BEE = STANDARD_DECK.card("bee")


def move_of(level, game, seed=1):
    return bots.create(level, seed, playouts=3000).choose(game.view(game.turn))


@given(games())
def test_unseen_cards_change_neither_the_experts_move_nor_a_hint(game):
    assume(not game.outcome)
    other = with_other_unseen_cards(game)
    for level in ("expert", "master"):
        assert bot_turn_in_a_room(game, level) == bot_turn_in_a_room(other, level)
    assert hint_in_a_room(game) == hint_in_a_room(other)


@given(games())
def test_beliefs_add_up_and_never_rule_out_the_truth(game):
    view = game.view(game.turn)
    for seat, chances in bots.beliefs(view).items():
        assert sum(chances.values()) == pytest.approx(len(game.hands[seat]), abs=0.25)
        assert all(0 < chances[card] <= 1 for card in game.hands[seat])


@given(games())
def test_a_sampled_world_holds_each_unseen_card_once(game):
    view = game.view(game.turn)
    world = position_of(view, seed=1).sample()
    hands, pile = world.hands[: view.players], world.pile[: view.pile_size]
    places = [card for cards in (*hands, pile) for card in cards]
    cards = [view.deck[word >> 16].id for word in places if word != NO_CARD]
    assert sorted(cards) == sorted(card.id for card in (*view.unseen(), *view.hand))


def test_building_raises_a_belief_and_worlds_follow_it():
    view = position().play("k3-y3").view(1)
    belief = bots.beliefs(view)[0][BEE]
    assert belief > 3 * 3 / 27
    sampler, place = position_of(view, seed=1), STANDARD_DECK.index(BEE)
    dealt_cards = [card >> 16 for _ in range(2000) for card in sampler.sample().hands[0]]
    assert dealt_cards.count(place) / 2000 == pytest.approx(belief, abs=0.04)


def test_a_figure_that_was_formed_and_not_shown_is_ruled_out():
    game = after(dealt("frog taxi boat house fish whale"), "k3-y3 r3-t k3-t r2-t y3-t b3-t")
    game = after(game, "k3-y3 b2-t y2-k3")
    assert bots.beliefs(game.view(1))[0][BEE] == 0


def test_ones_own_exchanged_card_is_followed_through_the_pile():
    game = dealt("bee", deck=STANDARD_DECK[:9]).play("x:bee")
    for drawn in (0, 0, 1):
        game = game.play(f"x:{game.hands[1][0]}")
        assert bots.beliefs(game.view(0))[1][BEE] == pytest.approx(drawn, abs=0.01)
        game = game.play(next(move for move in game.legal_moves() if move.onto and not move.goal))


@pytest.mark.parametrize("level", ["expert", "master"])
def test_it_wins_when_it_can_and_blocks_when_it_must(level):
    assert str(move_of(level, position("y3 k3, b3 g3", won="lighthouse fish"))) == "g2-g3:frog"
    game = bee_in_the_making()
    for seed in range(5):
        assert "y2-k3:bee" not in map(str, game.play(move_of(level, game, seed)).legal_moves())


def test_it_thinks_by_the_clock_and_plays_on_with_no_cards():
    game = with_cards(position(), hands=((), ()), pile=())
    assert bots.create("expert", seconds=0.01).choose(game.view(0)) in game.legal_moves()


@pytest.mark.parametrize("options", [{"seconds": 0}, {"depth": 1}, {"seconds": 1, "playouts": 9}])
def test_bad_options_are_refused(options):
    with pytest.raises(GameError):
        bots.create("expert", **options)


@pytest.mark.parametrize("level", ["expert", "veteran", "master"])
def test_after_a_long_wait_it_still_blocks_a_win(level):
    game = position(hand="bee rainbow cherries frog cactus poppy", won="storm island")
    game = after(after(game, "r1-r2 g1-g2 r1-t g1-t " * 25), "k3-y3")
    for seed in range(8):
        assert "y2-k3:bee" not in legal(game.play(move_of(level, game, seed)))
