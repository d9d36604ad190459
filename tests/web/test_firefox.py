import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from piramides import Move
from tests.hosting import eventually
from tests.programs import program


@pytest.mark.slow
def test_a_game_in_firefox(host):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr", package="Firefox")
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "es")
    service = webdriver.FirefoxService(program("geckodriver", package="geckodriver"))
    ana = host.room({"kind": "human"}, {"kind": "open"}, rules={"goals": 1})
    with webdriver.Firefox(options, service) as browser:

        def find(selector):
            return WebDriverWait(browser, 30, 0.05).until(
                lambda _: browser.find_element(By.CSS_SELECTOR, selector)
            )

        browser.get(f"{host.url}#/room/{ana.id}")
        find("input").send_keys("Luis", webdriver.Keys.ENTER)
        find(".stage")
        # Luis holds the House: g3 b2 r2.
        for hers, his in (("b3-t", "b2-g3"), ("r3-t", "r2-b2")):
            turns = ana.move(hers).json()["turns"]
            table, move = host.game(ana.id).table, Move.parse(his)
            for piece in (move.piece, move.onto):
                find(f'[data-turns="{turns}"] [data-spot="{table.tower_of(piece)[0]}"]').click()
            eventually(lambda: ana.state()["turn"] != 1)
        find(".result")
        assert find(".prompt").text == "¡Cumples el primer objetivo y ganas!"
