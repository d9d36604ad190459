"""The page itself, with the picture that a chat shows for a link to it."""

from html import escape
from importlib.resources import files
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse

from piramides.server.settings import Settings
from piramides.server.site import Site

_PICTURE = 'property="og:image" content="'


def front_page(request: Request, site: Site | None) -> HTMLResponse:
    settings: Settings = request.app.state.settings
    own = f"{request.scope['scheme']}://{request.headers.get('host')}{quote(settings.root_path)}/"
    page = site.page if site else (files("piramides") / "web" / "index.html").read_text("utf-8")
    # Chats take only a whole address for the picture.
    return HTMLResponse(page.replace(_PICTURE, _PICTURE + escape(settings.public_url or own)))
