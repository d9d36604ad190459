from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.static_hosting import StaticHost
from tests.web.tabs import DESKTOP, QUIET_FLAGS, Tab, chromium_path


@pytest.fixture(scope="module")
def chromium():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def after_tabs_close():
    """Clean-ups that wait for the tabs. A server that stopped first would fail their requests."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_tab(chromium, serve, after_tabs_close):
    """Each tab is another device. None may log an error, or ask another host for anything."""
    tabs = []

    def open_tab(host, size=DESKTOP, by="mouse", url=None, **options):
        options = {"locale": "en", "reduced_motion": "reduce"} | options
        context = chromium.new_context(viewport=size, has_touch=by == "touch", **options)
        context.set_default_timeout(20_000)
        tabs.append(Tab(context.new_page(), host, url, by))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    for tab in tabs:
        assert [error for error in tab.errors if not tab.expects(error)] == []
        own = (tab.url, "blob:", "data:")
        assert [url for url in tab.requests if not url.startswith(own)] == []


@pytest.fixture
def tab(open_tab, host):
    return open_tab(host)


@pytest.fixture
def site(tmp_path, after_tabs_close):
    """The offline edition, on a file server."""
    site = StaticHost(tmp_path)
    after_tabs_close.callback(site.stop)
    return site


@pytest.fixture(params=["host", "site"])
def either_host(request):
    return request.getfixturevalue(request.param)
