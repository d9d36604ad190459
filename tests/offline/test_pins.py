import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def pins(path):
    return set(re.findall(r"^\S+==\S+", (CHECKOUT / path).read_text("utf-8"), re.MULTILINE))


def test_the_browser_runs_the_versions_that_are_tested():
    assert set() < pins("scripts/offline_site/requirements.txt") <= pins("requirements.txt")
