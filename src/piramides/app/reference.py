"""Answers that depend on no game: the page's constants and words, and why a move is illegal."""

from typing import get_args

from piramides import bots
from piramides.app import bodies, results
from piramides.art import pyramid
from piramides.art.avatar import AVATARS
from piramides.art.palette import PAINTS
from piramides.bots.levels import CHILDRENS_LEVEL, USUAL_LEVEL
from piramides.formats import images
from piramides.locales import Language, Words, catalogue, rulebook
from piramides.rooms import scene
from piramides.rooms.events import Phrase
from piramides.rooms.timing import Timing
from piramides.rules import STANDARD_DECK, GameError, Piece, Place, Size, Table
from piramides.rules.card import MAX_NAME_LENGTH
from piramides.rules.deck import MAX_CARDS
from piramides.rules.house_rules import HOUSE_RULES, HouseRule

_NOT_FOR_THE_PAGE = ("error.", "help.", "terminal.", "serve.", "print.", "deck.", "lab.", "push.")
# The page words these itself, so that they follow a change of language.
_ERRORS_FOR_THE_PAGE = tuple(
    f"error.{code}"
    for code in (
        "seat_",
        "bad_token",
        "no_such_room",
        "door_closed",
        "nobody_here",
        "room_",
        "game_over",
        "empty_pile",
        "storage_",
        "runtime_",
        "image_too_large",
        "not_an_image",
        "file_too_large",
    )
)


def setup(timing: Timing) -> results.Setup:
    return results.Setup(
        deck=scene.cards(STANDARD_DECK),
        levels=list(bots.LADDER),
        usual_level=USUAL_LEVEL,
        childrens_level=CHILDRENS_LEVEL,
        goal_seconds=timing.goal,
        sections=list(rulebook.OUTLINE),
        house_rules=list(map(_control, sorted(HOUSE_RULES.values(), key=_is_switch))),
        paints={name: paint.colours() for name, paint in PAINTS.items()},
        limits=results.Limits(
            cards=MAX_CARDS,
            name_length=MAX_NAME_LENGTH,
            image_megabytes=images.MAX_MEGABYTES,
            image_megapixels=images.MAX_MEGAPIXELS,
            image_side=images.LONGEST_SIDE,
        ),
        avatars=list(AVATARS),
        phrases=list(get_args(Phrase)),
        widths=[pyramid.WIDTH[size] for size in Size],
        heights=[pyramid.HEIGHT[size] for size in Size],
        rises=[[pyramid.rise(lower, upper) for upper in Size] for lower in Size],
    )


def _control(rule: HouseRule) -> results.HouseRuleControl:
    return results.HouseRuleControl(
        name=rule.name,
        values=[rule.default, *rule.others],
        label=f"rules.house.{rule.name}" if _is_switch(rule) else f"page.new.{rule.name}",
        in_cards_only=rule.in_cards_only,
    )


def _is_switch(rule: HouseRule) -> bool:
    return len(rule.values) == 2


def page_messages(language: Language) -> dict[str, str]:
    return {
        key: text
        for key, text in catalogue(language).items()
        if key.startswith(_ERRORS_FOR_THE_PAGE) or not key.startswith(_NOT_FOR_THE_PAGE)
    }


def error_message(error: GameError, words: Words) -> results.ErrorMessage:
    return results.ErrorMessage(code=error.code, message=words.error(error))


def why_illegal(attempt: bodies.Attempt, words: Words) -> results.ErrorMessage | None:
    """Say why a pyramid cannot go there, which depends on nothing secret. None means it can."""
    standing = [piece for tower in attempt.towers for piece in tower]
    named = {*attempt.locked, attempt.piece, attempt.onto or attempt.piece}
    if sorted(standing) != sorted(Piece) or not named <= {*standing}:
        raise GameError("field_invalid", field="towers")
    move = Place(Piece(attempt.piece), Piece(attempt.onto) if attempt.onto else None)
    towers = tuple(tuple(map(Piece, tower)) for tower in attempt.towers if tower)
    try:
        Table(towers, tuple(map(Piece, attempt.locked))).check(move, attempt.rules.lock)
    except GameError as refusal:
        return error_message(refusal, words)
    return None
