"""Ways to set up a game for a test."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from piramides import STANDARD_DECK, Card, Exchange, Game, Piece, Place, Rules, bots
from piramides.rules import Table

LEVEL_AFTER_TWO_ROUNDS = "y2-b2 y1-b1 g2-y2 r1-y1"
"""From a loose start, the first seat scores the Island, and then the second the Rainbow."""


def pieces(text):
    return tuple(map(Piece, text.split()))


def cards(ids):
    return tuple(map(STANDARD_DECK.card, ids.split()))


def dealt(first_cards, players=2, deck=STANDARD_DECK, **options):
    """A new game whose shuffle starts with these cards."""
    ids = first_cards.split()
    order = ids + [card.id for card in deck if card.id not in ids]
    return Game.new(players, order=order, deck=deck, **options)


def position(towers="", hand="bee frog taxi", won="", locked="", deck=STANDARD_DECK, **rules):
    """Seat 0 to play. Towers are separated by commas, and every other pyramid stands alone."""
    built = [pieces(tower) for tower in towers.split(",") if tower.strip()]
    loose = [(piece,) for piece in Piece if not any(piece in tower for tower in built)]
    game = dealt(hand, deck=deck, rules=Rules(**rules))
    table = Table(tuple(sorted(built + loose)), pieces(locked))
    return with_cards(replace(game, table=table), won=(cards(won), ()))


def with_cards(game, **changes):
    """The game with other `hands`, `won` or `pile`."""
    return replace(game, cards=replace(game.cards, **changes))


def after(game, moves):
    for move in moves.split():
        game = game.play(move)
    return game


def legal(game):
    return {str(move) for move in game.legal_moves()}


FIGURES = [
    (a, b, c)
    for a in Piece
    for b in Piece
    for c in Piece
    if len({a, b, c}) == 3 and a.size >= b.size >= c.size
]
house_rules = st.builds(
    Rules,
    claim=st.sampled_from(["formed", "standing"]),
    lock=st.sampled_from(["pieces", "unit"]),
    four_colours=st.booleans(),
    goals=st.sampled_from([5, 5, 4, 3, 2, 1]),
    start=st.sampled_from(["nests", "loose"]),
    rounds=st.sampled_from([None, None, 1, 12]),
)


def random_deck(size, rng):
    frames = ["red", "yellow", "green", "blue", "black"]
    figures = rng.choices(rng.sample(FIGURES, size), k=size)  # So that some repeat.
    return [Card.new(f"c{n}", rng.choice(frames), figure) for n, figure in enumerate(figures)]


@st.composite
def games(draw, most_turns=80):
    """Games part-way through. They mix building with chance, since chance alone never scores."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    players = draw(st.integers(2, 5))
    deck = random_deck(4 * players + 1, rng) if draw(st.booleans()) else None
    game = Game.new(
        players,
        seed=rng.getrandbits(32),
        deck=deck,
        rules=draw(house_rules),
        first=rng.randrange(players),
    )
    builder = bots.create("easy", rng.getrandbits(32))
    for _ in range(rng.randint(0, most_turns)):
        if game.outcome:
            break
        moves = game.legal_moves()
        others = [move for move in moves if not isinstance(move, Place)]
        if others and rng.random() < 0.12:
            game = game.play(rng.choice(others))
        else:
            game = game.play(builder.choose(game.view(game.turn)))
    return game


def played_out(seed=1, players=2, **options):
    game = Game.new(players, seed=seed, **options)
    bot = bots.create("easy", seed)
    while game.outcome is None:
        game = game.play(bot.choose(game.view(game.turn)))
    return game


def after_goals(turns, players=2, first=0, **rules):
    """Play a turn for each `G`, which scores, and each `.`, which does not. Spaces part the rounds.

    Before each goal, the table is laid out so that one move makes it.
    """
    game = Game.new(players, seed=3, first=first, rules=Rules(start="loose", **rules))
    for turn in turns.replace(" ", ""):
        card = game.hands[game.turn][0]
        bottom, middle, top = card.figure
        if turn == "G":
            game = replace(game, table=position(f"{bottom} {middle}").table)
        game = game.play(Place(top, middle, card.id) if turn == "G" else Exchange(card.id))
    return game


def bee_in_the_making():
    """Seat 0 has plainly built the Bee's base, and it would win."""
    game = position(
        "k3 r1, y2 b1", hand="bee rainbow cherries frog cactus poppy", won="storm island"
    )
    return after(game, "r1-t r2-b2 b1-t k2-r2 k3-y3")
