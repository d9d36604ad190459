"""A search in the browser's worker, which has one thread."""

import pytest

from tests.hosting import HUMAN

pytestmark = pytest.mark.slow

HINT_THEN_LOOK = """async (load, seats) => {
    const { call } = await load("backend/index.js");
    const { id: room, token } = await call("make_a_room", { seats, hints: true });
    const look = () => call("get_the_state", undefined, { room, token });
    await look(); // The first is slow, and could outlast a whole search.
    const answered = [];
    await Promise.all([
        call("get_a_hint", undefined, { room, token }).then(() => answered.push("hint")),
        look().then(() => answered.push("look")),
    ]);
    return answered;
}"""


def test_a_call_made_after_a_hint_is_answered_before_it(open_tab, site):
    assert open_tab(site).go().run(HINT_THEN_LOOK, [HUMAN, HUMAN]) == ["look", "hint"]
