import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from piramides.server.storage.backups import Contents, back_up
from tests.hosting import Gathering, refusal


def test_the_promised_routes_play_rounds_on_one_server_or_two(serve, database, tmp_path):
    hosts = [serve(database) for _ in range(2 if database.startswith("postgresql") else 1)]
    gathering = Gathering.on(hosts[0], table_size=2, rules={"goals": 1}, turn_seconds=600)
    found = hosts[-1].http.post("ui/find_by_code", json={"code": gathering.code})
    assert found.json() == {"id": gathering.id}
    assert refusal(gathering.begin()) == (409, "nobody_here")
    at = [replace(gathering, http=host.http) for host in hosts]
    with ThreadPoolExecutor(8) as pool:
        members = list(pool.map(lambda n: at[n % len(at)].joined_by(f"=1+{n}"), range(8)))
        assert members[0].standing()["room"] is None
        replies = pool.map(lambda n: at[n % len(at)].begin(), range(2))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
    for member in members:
        if (state := member.table().state())["seat"] == 1:
            assert (state["rules"]["goals"], bool(state["deadline"])) == (1, True)
            member.table().resign().raise_for_status()
    hosts[0].restart()
    at[-1].begin().raise_for_status()
    assert [one["wins"] for one in members[0].standing()["standings"]] == [1] * 4 + [0] * 4
    assert len({member.standing()["room"] for member in members}) == 4

    sheet = load_workbook(io.BytesIO(gathering.do("get_the_standings").content)).worksheets[0]
    assert [cell.value for cell in sheet[1]] == ["Place", "Name", "Wins", "Goals"]
    assert {(cell.value, cell.data_type) for cell in sheet["B"][1:]} == {
        (f"=1+{n}", "s") for n in range(8)
    }
    assert back_up(database, tmp_path / "copy.sqlite") == Contents(rooms=8, damaged=[])
    table = members[0].table()
    gathering.do("delete_the_gathering").raise_for_status()
    assert refusal(table.get()) == (404, "no_such_room")
    assert refusal(at[-1].begin()) == (404, "no_such_gathering")
    assert not [path for path in tmp_path.glob("rooms.sqlite*") if b"=1+" in path.read_bytes()]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"table_size": 1}, "table_size"),
        ({"table_size": 6}, "table_size"),
        ({}, "table_size"),
        ({"table_size": 2, "rules": {"goals": 9}}, "goals"),
    ],
)
def test_a_bad_plan_is_refused_by_name(host, body, cause):
    reply = host.http.post("api/gatherings", json=body)
    assert (reply.status_code, cause in reply.json()["message"]) == (422, True)


def test_a_rooms_id_and_a_gatherings_are_not_taken_for_each_other(host):
    gathering, (ana, _) = Gathering.on(host, table_size=2), host.pair()
    assert refusal(gathering.get()) == (404, "no_such_room")
    assert refusal(host.http.get(f"api/gatherings/{ana.id}")) == (404, "no_such_gathering")
    assert refusal(replace(gathering, token=ana.token).begin()) == (401, "bad_token")
