"""What a seat is told about the table is true, and follows from its own view."""

from piramides import Game, bots
from piramides.rooms import scene
from piramides.rooms.reading import read
from tests.hosting import refusal
from tests.positions import after, cards, dealt, position, with_cards


def positions(seed, every=3):
    game, bot = Game.new(2, seed=seed), bots.create("easy", seed)
    while not game.outcome and len(game.history) < 60:
        if len(game.history) % every == 0:
            yield game
        game = game.play(bot.choose(game.view(game.turn)))


def scores_within(game, card, moves):
    """By trying every move, for a player who holds only this card and whom nobody disturbs."""
    alone = with_cards(game, hands=((card,),) * 2, won=((), ()))
    for move in alone.legal_moves():
        played = alone.play(move)
        if played.history[-1].goal:
            return True
        unlocked = position(", ".join(" ".join(tower) for tower in played.towers))
        if moves > 1 and scores_within(unlocked, card, moves - 1):
            return True
    return False


def test_both_seats_are_told_the_true_distance_of_the_movers_cards():
    found = set()
    for game in (*positions(0), *positions(1)):
        told = [read(game.view(seat), None, True).distances for seat in (game.turn, 1 - game.turn)]
        for card in game.hands[game.turn]:
            distance = told[0][card.id]
            assert distance == told[1][card.id]
            assert (distance == 1) == scores_within(game, card, 1)
            found.add(distance)
    assert {1, 2, 3} <= found


def test_a_distance_counts_the_pyramids_that_are_in_the_way():
    (card,) = cards("bee")
    base, middle, _ = card.figure
    for towers, moves in ((f"{base} {middle}", 1), ("", 2), (f"{base} g1", 3)):
        game = position(towers)
        assert read(game.view(0), None, True).distances["bee"] == moves
        assert scores_within(game, card, 2) == (moves <= 2)


def test_a_tower_lists_only_unseen_cards_with_the_nearest_first():
    for game in positions(4):
        reading = read(game.view(0), None, True)
        known = {card.id for card in (*game.hands[0], *game.won[0], *game.won[1])}
        assert set(reading.towers) == {tower[0] for tower in game.towers}
        assert {card.id for card in game.hands[1]} <= set(reading.wins_for)
        assert set().union(*reading.towers.values()) == set(reading.wins_for)
        assert not known & set(reading.wins_for)
        for ids in reading.towers.values():
            distances = [reading.distances[one] or 99 for one in ids]
            assert distances == sorted(distances)


def test_a_card_put_under_the_pile_is_no_threat_until_it_can_have_been_drawn():
    game = after(dealt("taxi bee frog"), "x:bee")
    for _ in game.pile:
        assert "bee" not in read(game.view(0), None, False).wins_for
        assert "bee" in read(game.view(), None, False).wins_for
        game = game.play(f"x:{game.hands[game.turn][0].id}")
    assert "bee" in {card.id for card in game.hands[0]}


def test_the_cards_and_colours_that_would_win_are_all_named():
    game = with_cards(position(), won=((), cards("rocket pencil boat")))
    wins_for = read(game.view(0), None, False).wins_for
    assert {game.deck.card(one).frame for one, seats in wins_for.items() if seats} == {"red"}
    for won, frames in (
        ("rocket", ""),
        ("rocket boat house", "yellow blue"),
        ("rocket pencil boat house", "red yellow green blue black"),
    ):
        view = with_cards(game, won=((), cards(won))).view(0)
        assert scene.public_table(view, [], None).scores[1].winning_frames == frames.split()


def test_distances_follow_the_house_rule_for_hints_and_the_facts_do_not(host):
    ana, _ = host.pair(hints=False)
    assert refusal(ana.do("read_the_table", with_distances=True)) == (403, "hints_off")
    reading = ana.do("read_the_table", with_distances=False).json()
    assert reading["distances"] is None
    assert len(reading["towers"]) == 5
