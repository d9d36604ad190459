"""`serve --site`, with a small folder that is finished as the real site is."""

from pathlib import Path

import pytest

from piramides.server.site import WORKER

building = pytest.importorskip("scripts.offline_site.__main__", reason="needs the site group")

SCRIPT = "console.log('¡hola!');\n" * 20_000


@pytest.fixture
def site(tmp_path):
    (web := tmp_path / "site/app/web").mkdir(parents=True)
    (web / "start.js").write_text(SCRIPT, "utf-8")
    (tmp_path / "site/manifest.json").write_text("{}")
    building.finish(tmp_path / "site", web.parent)
    return tmp_path / "site"


def test_the_page_and_only_the_files_of_the_build_are_served(serve, site):
    (site / "notes.txt").write_text("private")
    host, [script] = serve(site=site, root_path="/games/x"), site.glob("app-*/web/start.js")
    address = script.relative_to(site).as_posix()
    script.unlink()  # As when the site is being built again.
    page = host.http.get("")
    assert f'src="{address}"' in page.text
    assert f'content="{host.url}{address.replace("start.js", "preview.png")}"' in page.text
    assert "Content-Security-Policy" not in page.text
    for encoding in ("gzip", "identity"):
        reply = host.http.get(address, headers={"accept-encoding": encoding})
        assert (reply.text, reply.headers.get("content-encoding", "identity")) == (SCRIPT, encoding)
        assert reply.headers["content-type"].startswith("text/javascript")
    assert reply.headers["cache-control"].endswith("immutable")
    worker = host.http.get(WORKER).headers
    assert worker["cache-control"] == "no-cache"
    assert host.http.get(WORKER, headers={"if-none-match": worker["etag"]}).status_code == 304
    assert host.http.get("notes.txt").status_code == 404
    assert host.http.get("healthz").is_success


def of_other_code(site):
    worker = site / WORKER
    worker.write_text(worker.read_text("utf-8").replace('"source": "', '"source": "0'), "utf-8")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda site: site.rename(site.with_name("other")), "site is not that"),
        (lambda site: (site / WORKER).write_text("[]"), "site is not that"),
        (of_other_code, "built from other code"),
        (lambda site: (site / "manifest.json").unlink(), "lacks manifest.json"),
        (lambda site: (site / "manifest.json").write_text("[]"), "lacks manifest.json"),
    ],
)
def test_a_folder_that_is_not_this_codes_whole_site_is_refused(run, site, spoil, cause):
    spoil(site)
    result = run("serve", "--site", site, "--port", 0)
    assert (result.status, cause in result.err) == (1, True)
    assert not Path("data/rooms.sqlite").exists()
