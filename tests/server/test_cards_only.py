from concurrent.futures import ThreadPoolExecutor

from tests.hosting import BOT, HUMAN, OPEN, refusal


def at_once(*moves):
    version = moves[0][0].state()["version"]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda pair: pair[0].move(pair[1], version), moves))


def test_two_cards_shown_at_once_both_count_and_a_retry_does_not(host):
    ana, luis = host.pair(cards_only=True)
    replies = at_once((ana, "show:taxi"), (luis, "show:boat"))
    assert [reply.status_code for reply in replies] == [200, 200]
    assert refusal(ana.move("show:bee", version=2)) == (409, "stale_version")
    host.restart()
    assert [score["won"] for score in ana.state()["scores"]] == [["taxi"], ["boat"]]
    assert refusal(luis.move("x:house", version=2)) == (409, "stale_version")


def test_of_two_winning_cards_shown_at_once_only_one_wins(host):
    ana, luis = host.pair(cards_only=True, rules={"goals": 1})
    replies = at_once((ana, "show:taxi"), (luis, "show:boat"))
    winner = ana.state()["outcome"]["winner"]
    assert replies[winner].json()["outcome"] == {"winner": winner, "reason": "total"}
    assert refusal(replies[1 - winner]) == (403, "game_over")


def test_a_win_can_be_withdrawn_even_after_a_rematch_so_it_shows_no_hand(host):
    ana, luis = host.pair(cards_only=True, rules={"goals": 1}, colours={"black": "white"})
    assert ana.move("show:taxi").json()["hands"] is None
    assert refusal(luis.move("withdraw:taxi")) == (422, "not_last_shown")
    assert ana.move("withdraw:taxi").json()["status"] == "playing"
    luis.move("show:boat")
    rematch = ana.do("make_a_rematch").json()["rematch"]
    assert luis.move("withdraw:boat").json()["status"] == "playing"
    options = host.http.get(f"api/rooms/{rematch}").json()["options"]
    assert (options["cards_only"], options["colours"]) == (True, {"black": "white"})


def test_a_shared_device_moves_for_whichever_seat_has_the_card(host):
    phone = host.room(HUMAN, HUMAN, cards_only=True)
    state = phone.move("show:boat").json()
    assert (state["hand"], state["scores"][1]["won"]) == ([], ["boat"])


def test_bots_hints_take_backs_and_records_are_refused(host):
    ana, luis = host.pair(cards_only=True, hints=True)
    version = ana.move("show:taxi").json()["version"]
    replies = [
        host.http.post("api/rooms", json={"seats": [HUMAN, BOT], "cards_only": True}),
        host.room(HUMAN, OPEN, cards_only=True).do("seat_a_bot", seat=1, level="easy"),
        ana.do("remove_a_player", seat=1, version=version),
        luis.do("leave_the_room"),
        ana.do("call_a_stand_in", seat=0),
        ana.do("get_a_hint"),
        ana.do("ask_take_back", version=version),
        ana.get("/record"),
    ]
    assert {refusal(reply) for reply in replies} == {(409, "cards_only")}


def test_stopping_shows_every_hand_and_a_state_has_the_promised_fields(host):
    ana, luis = host.pair(cards_only=True)
    assert (ana.state()["towers"], ana.state()["turn"]) == ([], None)
    luis.move("show:boat")
    state = ana.do("stop_the_game").json()
    assert (state["hands"][0], state["scores"][1]["won"]) == (["taxi", "bee", "frog"], ["boat"])
    assert refusal(luis.move("withdraw:boat")) == (403, "game_over")
