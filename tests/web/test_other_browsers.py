"""A whole game in Firefox, and one in WebKitGTK, which is Safari's engine but not Safari."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from piramides import Exchange, Move
from piramides.rooms.stored import room_from_rows
from tests.hosting import HUMAN, OPEN, eventually, good_move
from tests.programs import needed, program
from tests.web.tabs import LOAD, Tab

pytestmark = pytest.mark.slow


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr", package="Firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver", package="geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


def webkit():
    driver = program("WebKitWebDriver", package="webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = str(needed(found, "needs MiniBrowser: install webkit2gtk-driver"))
    options.add_argument("--automation")
    command = [program("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def browser(request):
    yield from request.param()


def find(browser, selector):
    return WebDriverWait(browser, 60, 0.05).until(
        lambda _: browser.find_element(By.CSS_SELECTOR, selector)
    )


def tap(browser, selector):
    """Wait, as Playwright does, until the element has settled and nothing covers it."""
    wait = WebDriverWait(browser, 60, 0.05, [ElementClickInterceptedException])
    wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector).click() is None)


def tap_a_good_move(browser, game):
    move = Move.parse(good_move(game))
    stage = f'[data-turns="{len(game.history)}"]'
    if isinstance(move, Exchange):
        find(browser, f"{stage} .board.active")
        for control in ('[data-key="exchange"]', f'dialog [data-key="{move.card}"]'):
            find(browser, control).send_keys(webdriver.Keys.ENTER)
        find(browser, "dialog .primary").send_keys(webdriver.Keys.ENTER)
        return
    tap(browser, f'{stage} .active [data-spot="{game.table.tower_of(move.piece)[0]}"]')
    if len(game.table.lifted_with(move.piece)) == 3:
        tap(browser, '[data-key="lift-3"]')
    landing = game.table.tower_of(move.onto)[0] if move.onto else move.piece
    tap(browser, f'[data-spot="{landing}"]')


def test_a_guest_joins_and_plays_a_whole_game(host, browser):
    ana = host.room(HUMAN | {"name": "Ana"}, OPEN, rules={"goals": 3})
    browser.get(f"{host.url}#/room/{ana.id}")
    find(browser, "input").send_keys("Luis", webdriver.Keys.ENTER)
    find(browser, ".stage")
    assert find(browser, ".table").size["height"] > 200
    while not (game := host.game(ana.id)).outcome:
        if game.turn == 0:
            ana.move(good_move(game)).raise_for_status()
        else:
            tap_a_good_move(browser, game)
        eventually(lambda game=game: host.game(ana.id) != game)
    find(browser, ".result")
    browser.save_screenshot("result.png")
    assert (
        find(browser, ".result .winner").get_attribute("data-key") == f"seat-{game.outcome.winner}"
    )


def test_a_whole_game_in_the_offline_edition(site, browser):
    def run(function, *arguments):
        script = f"({function})({LOAD}, ...arguments).then([...arguments].at(-1))"
        return browser.execute_async_script(script, *arguments)

    def current_game():
        return room_from_rows(room, run(Tab.ROOM_EVENTS, room)).play.game

    browser.set_script_timeout(120)
    # Firefox gives a driver's scripts their own copies of the modules, which have no backend.
    browser.get(f"{site.url}#/new")
    Select(find(browser, '[data-key="who-1"]')).select_by_value("expert")
    find(browser, "summary").click()
    Select(find(browser, '[data-key="goals"]')).select_by_value("1")
    find(browser, "form .primary").click()
    find(browser, ".stage")
    room = browser.current_url.rsplit("/", 1)[1]
    while not (game := current_game()).outcome:
        if game.turn == 0:
            tap_a_good_move(browser, game)
        eventually(lambda game=game: current_game() != game, 60)
    assert (
        find(browser, ".result .winner").get_attribute("data-key") == f"seat-{game.outcome.winner}"
    )
    browser.refresh()
    find(browser, ".result")
