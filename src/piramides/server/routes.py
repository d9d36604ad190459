"""The address of each call. A route reads a request, runs its call and writes the result.

Routes under `/api` are promised to programs. Those under `/ui` are the page's own.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from piramides.app import calls
from piramides.app.dispatch import Call
from piramides.app.host import Host
from piramides.server.rate_limits import Kind, RateLimit
from piramides.server.replies import reply, to_json
from piramides.server.requests import caller_of, client_of


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    call: Call
    rate_limit: Kind | None = None
    is_job: bool = False
    """Whether it is slow and changes nothing, so that it can stop when its client leaves."""


# Requests are matched in this order, so the busiest route comes first.
ROUTES = (
    Route("POST", "/api/rooms/{id}/moves", calls.make_a_move),
    Route("GET", "/api/rooms/{id}", calls.get_the_state),
    Route("POST", "/api/rooms", calls.make_a_room, "rooms"),
    Route("POST", "/api/rooms/{id}/join", calls.join_a_room, "joins"),
    Route("GET", "/api/rooms/{id}/record", calls.get_the_record),
    Route("GET", "/ui/rooms/{id}/poll", calls.poll_the_room),
    Route("GET", "/ui/rooms/{id}/departure", calls.explain_a_lost_seat),
    Route("GET", "/ui/rooms/{id}/deck", calls.get_the_deck),
    Route("POST", "/ui/rooms/{id}/hint", calls.get_a_hint, "jobs", is_job=True),
    Route("POST", "/ui/rooms/{id}/take-back", calls.ask_take_back, "jobs"),
    Route("POST", "/ui/rooms/{id}/answer", calls.answer_take_back),
    Route("POST", "/ui/rooms/{id}/bot", calls.seat_a_bot),
    Route("POST", "/ui/rooms/{id}/remove", calls.remove_a_player, "jobs"),
    Route("POST", "/ui/rooms/{id}/rename", calls.rename_a_player, "jobs"),
    Route("POST", "/ui/rooms/{id}/reissue", calls.reissue_a_seat, "jobs"),
    Route("POST", "/ui/rooms/{id}/leave", calls.leave_the_room, "jobs"),
    Route("POST", "/ui/rooms/{id}/stand-in", calls.call_a_stand_in),
    Route("POST", "/ui/rooms/{id}/transfer", calls.offer_a_seat, "jobs"),
    Route("POST", "/ui/rooms/{id}/claim", calls.claim_a_seat, "joins"),
    Route("POST", "/ui/rooms/{id}/stop", calls.stop_the_game),
    Route("POST", "/ui/rooms/{id}/rematch", calls.make_a_rematch, "rooms"),
    Route("POST", "/ui/rooms/{id}/accept", calls.accept_a_rematch),
    Route("DELETE", "/ui/rooms/{id}", calls.delete_the_room),
    Route("POST", "/ui/codes", calls.find_by_code, "codes"),
    Route("POST", "/ui/summaries", calls.summarise_rooms, "jobs"),
    Route("POST", "/ui/why", calls.explain_a_refusal),
    Route("GET", "/ui/setup", calls.get_the_setup),
    Route("GET", "/ui/words/{language}", calls.get_the_words),
    Route("GET", "/ui/art.svg", calls.get_the_art),
    Route("GET", "/ui/lesson", calls.get_the_lesson),
    Route("GET", "/ui/tactics", calls.get_the_tactics),
    Route("GET", "/ui/puzzles", calls.list_the_puzzles),
    Route("POST", "/ui/puzzles/play", calls.play_a_puzzle, "jobs"),
    Route("POST", "/ui/puzzles/hint", calls.hint_at_a_puzzle, "jobs", is_job=True),
    Route("POST", "/ui/replay", calls.replay_a_record, "long_jobs", is_job=True),
    Route("POST", "/ui/review", calls.review_a_record, "long_jobs", is_job=True),
    Route("GET", "/ui/deck.csv", calls.get_the_deck_as_csv),
    Route("GET", "/ui/deck.xlsx", calls.get_the_deck_template, "jobs", is_job=True),
    Route("POST", "/ui/deck", calls.read_a_deck, "jobs", is_job=True),
    Route("POST", "/ui/deck/check", calls.check_a_deck, "jobs"),
    Route("POST", "/ui/deck/inspect", calls.inspect_a_deck, "jobs"),
    Route("POST", "/ui/deck/generate", calls.generate_a_deck, "long_jobs", is_job=True),
    Route("POST", "/ui/deck/write", calls.write_a_deck, "jobs", is_job=True),
    Route("POST", "/ui/deck/link", calls.link_a_deck, "jobs"),
    Route("POST", "/ui/deck/open-link", calls.open_a_deck_link, "jobs"),
    Route("POST", "/ui/print/faces", calls.draw_the_cards, "long_jobs", is_job=True),
    Route("POST", "/ui/print/preview", calls.preview_a_print, "jobs", is_job=True),
    Route("POST", "/ui/print", calls.print_and_play, "long_jobs", is_job=True),
    Route("GET", "/ui/network", calls.describe_the_network),
    Route("PUT", "/ui/network", calls.open_to_phones),
    Route("DELETE", "/ui/network", calls.close_to_phones),
    Route("POST", "/ui/qr", calls.make_a_qr_code, "jobs"),
)


def endpoint(
    route: Route, host: Host, rate_limits: dict[Kind, RateLimit]
) -> Callable[[Request], Awaitable[Response]]:
    """Make the function that serves a route."""
    limit = rate_limits[route.rate_limit] if route.rate_limit else None

    async def serve(request: Request) -> Response:
        body = await _body_of(request, route)
        attempt = limit.attempt(client_of(request)) if limit else None
        work = route.call.run(host, caller_of(request), body, attempt)
        return reply(await (_while_connected(request, work) if route.is_job else work))

    return serve


async def _body_of(request: Request, route: Route) -> bytes:
    """Return the body, whatever type it claims: `curl -d` calls everything a form."""
    if route.method == "GET":
        return to_json(request.path_params)  # A GET has no body, so its address holds the fields.
    return await request.body()


async def _while_connected(request: Request, work: Awaitable[object]) -> object:
    """Await the work, but cancel it if the client leaves."""

    async def leaving() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(leaving())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
    finally:
        watching.cancel()
        was_cancelled = working.cancel()
    if was_cancelled:
        raise ClientDisconnect
    return working.result()
