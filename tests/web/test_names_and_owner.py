import pytest
from playwright.sync_api import expect

from tests.hosting import eventually

pytestmark = pytest.mark.slow


def names(device):
    return [seat["name"] for seat in device.state()["seats"]]


def test_a_player_erases_their_name_from_every_game_on_the_server(tab, host):
    (ana, earlier), (other_ana, luis) = host.pair(), host.pair()
    tab.enter(earlier).enter(luis).press("Menu", "Players", "Erase my name", "Erase my name")
    tab.sees("Your name has been erased.")
    assert names(ana) == names(other_ana) == ["Ana", ""]
    expect(tab.page.locator("main")).not_to_contain_text("Luis")


def test_so_does_one_who_has_lost_their_seat(tab, host):
    ana, luis = host.pair()
    tab.enter(luis)
    ana.do("remove_a_player", seat=1, version=2).raise_for_status()
    tab.press("Erase my name", "Erase my name")
    tab.sees("Your name has been erased.")
    assert names(ana) == ["Ana", ""]


def test_only_a_page_that_was_opened_with_the_secret_is_the_owners(serve, open_tab):
    host = serve(on_switch=lambda _: None, owner_secret="hush")
    ask = "async (load) => (await load('backend/index.js')).call('describe_the_network')"
    tab = open_tab(host).go()
    assert not tab.run(ask)["can_switch"]
    tab.page.goto(f"{host.url}#owner=hush")
    eventually(lambda: "hush" not in tab.page.evaluate("location.href"))
    tab.page.reload()
    assert tab.go().run(ask)["can_switch"]
