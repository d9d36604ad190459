"""A page is sent only what is new."""

import json

import pytest

from tests.hosting import good_move, heard


def applied(state, message):
    state = dict(state)
    for part in message["parts"]:
        for name, value in part["fields"].items():
            kept = part["kept"].get(name)
            state[name] = state[name][-kept:] + value if kept else value
    return state


def test_the_changes_add_up_to_each_whole_state_and_repeat_no_turn(host):
    players = ana, luis = host.pair(open_hands=False)
    with ana.socket() as whole, ana.socket() as brief:
        state, sizes = ana.hello(brief, changes=True)["state"], []
        assert ana.hello(whole)["state"] == state

        def check(reply):
            nonlocal state
            reply.raise_for_status()
            message = heard(brief)
            state = applied(state, message)
            assert state == heard(whole)["state"]
            sizes.append((len(json.dumps(message)), len(json.dumps(state))))
            return message

        check(reply := ana.move("r3-t"))
        check(ana.do("ask_take_back", version=reply.json()["version"]))
        check(luis.do("answer_take_back", turns=0, agree=True))
        for name in "ABCDEFGHIJ":
            check(luis.do("rename_a_player", seat=1, name=name))
        while not (game := host.game(ana.id)).outcome:
            message = check(players[game.turn].move(good_move(game)))
            assert len(message["parts"][0]["fields"]["moves"]) == 1
    assert state["turns"] > 20
    assert 2 * sum(brief for brief, _ in sizes) < sum(whole for _, whole in sizes)


@pytest.mark.parametrize("cards_only", [False, True])
def test_changes_say_nothing_of_a_hidden_card(host, cards_only):
    def pushed(others, exchanged):
        host.dealer.top = f"taxi bee frog {others}"
        ana, luis = host.pair(cards_only=cards_only)
        ana.move("x:bee").raise_for_status()
        with ana.socket() as own, ana.socket() as public:
            ana.hello(own, changes=True), ana.spectator().hello(public, changes=True)
            luis.move(f"x:{exchanged}").raise_for_status()
            return own.recv(20), public.recv(20)

    assert pushed("boat house fish rocket", "boat") == pushed("candle train poppy rocket", "train")
