"""The page itself, with the picture that a chat shows for a link to it."""

from html import escape
from importlib.resources import files
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse

from piramides.server.settings import Settings

_PICTURE = 'content="web/preview.png"'


def front_page(request: Request) -> HTMLResponse:
    settings: Settings = request.app.state.settings
    own = f"{request.scope['scheme']}://{request.headers.get('host')}{quote(settings.root_path)}/"
    # Chats take only a whole address for the picture.
    picture = f'content="{escape(settings.public_url or own)}web/preview.png"'
    page = files("piramides").joinpath("web", "index.html").read_text("utf-8")
    return HTMLResponse(page.replace(_PICTURE, picture))
