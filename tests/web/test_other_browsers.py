"""A whole game in Firefox, and one in WebKitGTK, which is Safari's engine but not Safari."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from piramides import Move, Place
from tests.hosting import HUMAN, OPEN, eventually, good_move
from tests.programs import needed, program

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


def test_a_guest_joins_and_plays_a_whole_game(host, browser):
    def find(selector):
        return WebDriverWait(browser, 30, 0.05).until(
            lambda _: browser.find_element(By.CSS_SELECTOR, selector)
        )

    def tap(game, move):
        stage = f'[data-turns="{len(game.history)}"]'
        find(f'{stage} .active [data-spot="{game.table.tower_of(move.piece)[0]}"]').click()
        if len(game.table.lifted_with(move.piece)) == 3:
            find('[data-key="lift-3"]').click()
        find(
            f'[data-spot="{game.table.tower_of(move.onto)[0] if move.onto else move.piece}"]'
        ).click()
        eventually(lambda: host.game(ana.id) != game)

    ana = host.room(HUMAN | {"name": "Ana"}, OPEN, rules={"goals": 3})
    browser.get(f"{host.url}#/room/{ana.id}")
    find("input").send_keys("Luis", webdriver.Keys.ENTER)
    find(".stage")
    while not (game := host.game(ana.id)).outcome:
        move = Move.parse(good_move(game))
        if game.turn == 0:
            ana.move(str(move)).raise_for_status()
        else:
            tap(game, move if isinstance(move, Place) else game.legal_moves()[0])
    find(".result")
    browser.save_screenshot("result.png")
    assert find(".winner").get_attribute("data-key") == f"seat-{game.outcome.winner}"
    assert find(".table").size["height"] > 200
