import json
import logging
from pathlib import Path

import pytest

from tests.hosting import heard

MINE = "taxi bee frog"
BAD_MOVES = ("x:boat", "x:train", "b3-g2:house", "show:house", "withdraw:fish")


def all_that_is_received(host, top, exchanged, cards_only):
    """By Ana and by a spectator, while Luis exchanges a card, Ana scores and both err."""
    host.dealer.top = top
    ana, luis = host.pair(cards_only=cards_only, hints=True)
    full = [(ana, "y3-k3"), (luis, f"x:{exchanged}"), (ana, "g3-y3"), (luis, "r3-t")]
    cards = [(luis, f"x:{exchanged}"), (ana, "show:taxi"), (ana, "withdraw:taxi")]
    watcher, received = ana.spectator(), []
    with ana.socket() as own, watcher.socket() as public:
        received += [ana.hello(own), watcher.hello(public)]
        for device, move in cards if cards_only else full:
            reply = device.move(move).raise_for_status()
            received += [heard(own), heard(public), device is ana and reply.json()]
            for asker in (ana, watcher):
                replies = [asker.get(), asker.get(seat=1), asker.get("/record")]
                replies += [asker.move(bad) for bad in BAD_MOVES]
                replies += [asker.do(name) for name in ("get_the_deck", "poll_the_room")]
                replies += [asker.do("read_the_table", with_distances=it) for it in (False, True)]
                received += [(one.status_code, one.text) for one in replies]
            (summary,) = ana.listing()["found"]
            received.append(summary | {"changed_at": "the time of day"})
    return json.dumps(received).replace(ana.id, "ID")


@pytest.mark.parametrize("cards_only", [False, True])
def test_rooms_that_differ_only_in_hidden_cards_send_the_same(host, cards_only):
    def received(others, exchanged):
        return all_that_is_received(host, f"{MINE} {others}", exchanged, cards_only)

    one = received("boat house fish rocket pencil", "boat")
    assert one == received("candle train poppy whale pencil", "train")
    assert ('distances\\":{' in one) != cards_only
    assert one != received("boat house fish rocket whale", "boat")


def test_hands_are_public_only_with_open_hands_or_at_the_end(host):
    assert host.pair(open_hands=True)[0].spectator().state()["hands"][0] == MINE.split()
    ana, _ = host.pair()
    assert ana.state()["hands"] is None
    assert ana.do("stop_the_game").json()["hands"][1] == ["boat", "house", "fish"]


def test_tokens_are_stored_hashed_and_nothing_secret_is_logged(host, caplog, capfd):
    caplog.set_level(logging.DEBUG, "piramides")
    ana, luis = host.pair()
    secret = ana.offer(0)
    ana.move("x:bee"), luis.move("x:nothing")
    stored = b"".join(path.read_bytes() for path in Path().glob("rooms.sqlite*"))
    assert b"Luis" in stored
    assert not [text for text in (ana.token, luis.token, secret) if text.encode() in stored]
    assert caplog.text + "".join(capfd.readouterr()) == ""


def test_deleting_a_room_leaves_no_name_on_the_disk(host):
    ana, _ = host.pair()
    ana.do("delete_the_room").raise_for_status()
    assert b"Luis" not in b"".join(path.read_bytes() for path in Path().glob("rooms.sqlite*"))


def test_erasing_a_name_leaves_it_nowhere_on_the_disk(host):
    ana, luis = host.pair()
    ana.do("stop_the_game"), ana.do("make_a_rematch")
    luis.do("erase_my_name").raise_for_status()
    stored = b"".join(path.read_bytes() for path in Path().glob("rooms.sqlite*"))
    assert (b"Ana" in stored, b"Luis" in stored) == (True, False)
