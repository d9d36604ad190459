"""The list of everything that the page can ask. Each entry is one call into the layers below.

After a change here, `make types` rebuilds the page's `types.d.ts`.
"""

from collections.abc import Callable
from functools import partial

from piramides.app import bodies, lessons, own_decks, printing, puzzles, reference, replays, results
from piramides.app.dispatch import Access, Call, Context, Handler
from piramides.app.host import Jobs
from piramides.app.parsing import Unparsed
from piramides.art.sprite import sprite
from piramides.formats import deck_csv, deck_link, workbook
from piramides.formats.schema import CardJson, RulesJson
from piramides.locales import printable
from piramides.rooms import models
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options
from piramides.rules import STANDARD_DECK

CALLS: dict[str, Call] = {}


def call(access: Access, constant: str | None = None) -> Callable[[Handler], Call]:
    """Add a handler to the list, under its own name."""
    return lambda handler: CALLS.setdefault(handler.__name__, Call.of(handler, access, constant))


# Getting a seat.


@call("public")
async def make_a_room(context: Context, body: bodies.NewRoom) -> models.Hosting:
    """Make a room. The token is the host's, and holds every `human` seat."""
    options = Options(
        **body.model_dump(include={"open_hands", "simple", "hints", "cards_only"}),
        colours=printing.checked_colours(body.colours or {}),
    )
    rules = (body.rules or RulesJson()).rules()
    return await context.rooms.create(body.seats, options, rules, own_decks.chosen_deck(body.deck))


@call("public")
async def find_by_code(context: Context, body: bodies.ShortCode) -> results.FoundRoom:
    return results.FoundRoom(id=await context.rooms.find_by_code(body.code))


@call("public")
async def join_a_room(context: Context, body: bodies.Joining) -> models.Joined:
    """Take the first open seat. The game starts when none is left."""
    return await context.rooms.join(
        context.caller.room_id, body.name, body.request_id, body.picture
    )


@call("public")
async def claim_a_seat(context: Context, body: bodies.SeatClaim) -> models.Joined:
    return await context.rooms.claim_seat(context.caller.room_id, body.secret, body.request_id)


# Looking at a room.


@call("watcher")
async def get_the_state(context: Context) -> models.State:
    """Get the state of the token's seat. With no token, or several seats, get a spectator's."""
    return await context.rooms.state(context.viewer)


@call("watcher")
async def poll_the_room(context: Context) -> models.Snapshot:
    return await context.rooms.poll(context.viewer)


@call("public")
async def explain_a_lost_seat(context: Context) -> models.Departure | None:
    return await context.rooms.departure(context.caller.room_id, context.caller.token or "")


@call("watcher")
async def get_the_deck(context: Context) -> list[models.Card]:
    return await context.rooms.deck(context.viewer)


@call("watcher")
async def get_the_record(context: Context) -> results.File:
    """Get the record, once the game is over or has been stopped."""
    record = await context.rooms.record(context.viewer)
    return results.File(record.to_json().encode(), "application/json")


@call("public")
async def summarise_rooms(context: Context, body: bodies.RoomList) -> list[models.Summary]:
    return await context.rooms.summaries(body.ids)


# Playing.


@call("member")
async def make_a_move(context: Context, body: bodies.Moving) -> models.State:
    """Play a move. It is checked for the token, then the version, the turn and the rules."""
    return await context.rooms.move(context.viewer, body.version, body.move)


@call("public")
async def explain_a_refusal(context: Context, body: bodies.Attempt) -> results.ErrorMessage | None:
    return reference.why_illegal(body, context.words)


@call("member")
async def get_a_hint(context: Context) -> models.Hint:
    return await context.rooms.hint(context.viewer)


@call("member")
async def ask_take_back(context: Context, body: bodies.TakeBackRequest) -> models.State:
    return await context.rooms.ask_take_back(context.viewer, body.version)


@call("member")
async def answer_take_back(context: Context, body: bodies.TakeBackAnswer) -> models.State:
    return await context.rooms.answer_take_back(context.viewer, body.turns, body.agree)


# Changing who plays.


@call("member")
async def seat_a_bot(context: Context, body: bodies.BotSeating) -> models.State:
    return await context.rooms.seat_bot(context.viewer, body.seat, body.level)


@call("member")
async def remove_a_player(context: Context, body: bodies.Removal) -> models.State:
    return await context.rooms.remove_player(context.viewer, body.seat, body.version)


@call("member")
async def rename_a_player(context: Context, body: bodies.Renaming) -> models.State:
    return await context.rooms.rename(context.viewer, body.seat, body.name, body.picture)


@call("member")
async def reissue_a_seat(context: Context, body: bodies.SeatNumber) -> results.SeatOffer:
    return results.SeatOffer(secret=await context.rooms.reissue_seat(context.viewer, body.number))


@call("member")
async def leave_the_room(context: Context) -> models.State:
    return await context.rooms.leave(context.viewer)


@call("member")
async def call_a_stand_in(context: Context) -> models.State:
    return await context.rooms.call_stand_in(context.viewer)


@call("member")
async def offer_a_seat(context: Context, body: bodies.SeatNumber) -> results.SeatOffer:
    return results.SeatOffer(secret=await context.rooms.offer_seat(context.viewer, body.number))


# Ending a room.


@call("member")
async def stop_the_game(context: Context) -> models.State:
    return await context.rooms.stop(context.viewer)


@call("member")
async def make_a_rematch(context: Context) -> models.State:
    return await context.rooms.rematch(context.viewer)


@call("member")
async def accept_a_rematch(context: Context) -> models.State:
    return await context.rooms.accept_rematch(context.viewer)


@call("public")
async def delete_the_room(context: Context) -> results.Done:
    await context.rooms.delete_even_if_damaged(context.caller.room_id, context.caller.token)
    return results.Done()


# What the page starts with.


@call("public", constant="setup.json")
async def get_the_setup(context: Context) -> results.Setup:
    return reference.setup(context.rooms.timing)


@call("public", constant="words.json")
async def get_the_words(context: Context, body: bodies.LanguageChoice) -> dict[str, str]:
    return reference.page_messages(body.language)


@call("public", constant="art.svg")
async def get_the_art(context: Context) -> results.File:
    return results.File(sprite().encode(), "image/svg+xml")


# Lessons and puzzles.


@call("public", constant="lesson.json")
async def get_the_lesson(context: Context) -> results.Replay:
    return replays.replay(lessons.basics(), seat=0)


@call("public", constant="tactics.json")
async def get_the_tactics(context: Context) -> list[results.Replay]:
    return [replays.replay(record, seat=0) for record in lessons.tactics().values()]


@call("public", constant="puzzles.json")
async def list_the_puzzles(context: Context) -> list[results.Chapter]:
    return puzzles.chapters()


@call("public")
async def play_a_puzzle(context: Context, body: bodies.PuzzleAttempt) -> results.PuzzlePosition:
    return puzzles.position(body)


@call("public")
async def hint_at_a_puzzle(context: Context, body: bodies.PuzzleAttempt) -> models.Turn | None:
    """Get the next move of a shortest way on, or None if no short way is left."""
    return await context.host.jobs.run(partial(puzzles.hint, body))


# Records.


@call("public")
async def replay_a_record(context: Context, body: bytes) -> results.Encoded[results.Replay]:
    host = context.host
    return await host.jobs.run(partial(replays.replay_of_file, body, host.moves_in_a_replay))


@call("public")
async def review_a_record(context: Context, body: bytes) -> replays.ReviewStream:
    host = context.host
    record = await host.jobs.run(partial(replays.record_to_review, body, host.moves_in_a_review))
    return replays.review_stream(record, host.jobs)


# Decks and printing.


@call("public", constant="deck.xlsx")
async def get_the_deck_template(context: Context) -> results.File:
    content = await context.host.jobs.run(
        partial(workbook.deck_workbook, STANDARD_DECK, context.words)
    )
    return results.File(content, workbook.MEDIA_TYPE)


@call("public", constant="deck.csv")
async def get_the_deck_as_csv(context: Context) -> results.File:
    return results.File(deck_csv(STANDARD_DECK), "text/csv")


@call("public")
async def read_a_deck(context: Context, body: bytes) -> results.UploadedDeck:
    return await context.host.jobs.run(partial(own_decks.read, body, context.words))


@call("public")
async def check_a_deck(context: Context, body: bodies.DeckAndRules) -> list[str]:
    """Get the warnings about playing with this deck, under these rules."""
    return own_decks.warnings(body, context.words)


@call("public")
async def inspect_a_deck(context: Context, body: bodies.DeckAndRules) -> results.DeckReport:
    """Get the faults, the warnings and the balance of a deck, which may be unfinished."""
    return own_decks.inspect(body, context.words)


@call("public")
async def generate_a_deck(context: Context) -> list[CardJson]:
    return await context.host.jobs.run(own_decks.generate)


@call("public")
async def write_a_deck(context: Context, body: deck_link.NamedDeck) -> results.File:
    return await context.host.jobs.run(partial(own_decks.write, body, context.words))


@call("public")
async def link_a_deck(context: Context, body: deck_link.NamedDeck) -> results.DeckLink:
    return own_decks.link(body)


@call("public")
async def open_a_deck_link(context: Context, body: bytes) -> deck_link.NamedDeck:
    return deck_link.unpack(body)


@call("public")
async def draw_the_cards(
    context: Context, body: Unparsed[bodies.PrintOrder]
) -> list[results.PrintSample]:
    """Get each card's printed face, for a host that cannot make a PDF."""
    return await context.host.jobs.run(partial(printing.faces, body, context.words))


@call("public")
async def preview_a_print(
    context: Context, body: Unparsed[bodies.PrintOrder]
) -> results.PrintPreview:
    return await _printing(context).run(partial(printing.preview, body, context.words))


@call("public")
async def print_and_play(context: Context, body: Unparsed[bodies.PrintOrder]) -> results.File:
    return await _printing(context).run(partial(printing.pdf, body, context.words))


def _printing(context: Context) -> Jobs:
    if not context.host.can_print:
        raise RefusedError("needs_installed_edition")
    return context.host.jobs


# Other devices.


@call("public")
async def describe_the_network(context: Context) -> results.Network:
    return context.host.network.describe(context.caller.is_local)


@call("public")
async def open_to_phones(context: Context) -> results.Network:
    return await context.host.network.switch(True, context.caller.is_local)


@call("public")
async def close_to_phones(context: Context) -> results.Network:
    return await context.host.network.switch(False, context.caller.is_local)


@call("public")
async def make_a_qr_code(context: Context, body: bodies.QrText) -> list[str]:
    """Get the rows of a QR code, with 1 for each dark square."""
    return await context.host.network.qr_code(printable(body.text))
