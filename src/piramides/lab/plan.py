"""Defining and playing a simulation's games. Each depends only on the plan and its own number."""

import math
import random
from dataclasses import dataclass

from piramides.bots.own import describe_error
from piramides.formats import Record
from piramides.lab.entrants import Entrant
from piramides.lab.tally import Tally
from piramides.rules import Deck, Game, GameError, Rules


@dataclass(frozen=True, slots=True)
class Variant:
    """A deck and house rules to simulate. A comparison has two variants."""

    deck: Deck
    rules: Rules
    deck_name: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """All that a worker needs to play any game of a simulation."""

    entrants: tuple[Entrant, ...]
    variants: tuple[Variant, ...]
    games: int
    seed: int
    max_turns: int = 400
    keeps_records: bool = False

    @property
    def deals(self) -> int:
        return math.ceil(self.games / len(self.entrants))

    def check(self) -> None:
        """Raise now if a variant cannot be dealt or a bot cannot be created."""
        for variant in self.variants:
            Game.new(len(self.entrants), deck=variant.deck, rules=variant.rules)
        for entrant in self.entrants:
            entrant.create(self.seed)


@dataclass(frozen=True, slots=True)
class Batch:
    """The results of the few games that a worker plays as one task."""

    tallies: list[Tally]
    """One tally for each variant."""

    records: dict[str, str]
    """Each game's record as JSON, keyed by file name. Empty unless the plan keeps records."""


def play_batch(plan: Plan, deals: range) -> Batch:
    """Play the deals with these numbers under each variant."""
    batch = Batch([Tally() for _ in plan.variants], {})
    for deal in deals:
        played = _play_deal(plan, deal)
        batch.records.update(played.records)
        for tally, more in zip(batch.tallies, played.tallies, strict=True):
            tally.add_deal(more)
    return batch


def _play_deal(plan: Plan, deal: int) -> Batch:
    """Play one deal from every rotation of the seats, or until the plan has no games left."""
    batch = Batch([Tally() for _ in plan.variants], {})
    players = len(plan.entrants)
    deal_seed = random.Random(f"deal {plan.seed} {deal}").getrandbits(32)
    for rotation, number in enumerate(range(plan.games)[deal * players :][:players]):
        seated = [(seat + rotation) % players for seat in range(players)]
        entrants = [plan.entrants[index] for index in seated]
        games = [_play(plan, variant, entrants, deal_seed, number) for variant in plan.variants]
        for letter, tally, game in zip("ab", batch.tallies, games, strict=False):
            tally.count(game, seated)
            tally.extra_turns[len(game.history) - len(games[0].history)] += 1
            if plan.keeps_records:
                name = f"game-{number + 1:06}{letter if len(games) > 1 else ''}.json"
                batch.records[name] = Record(tuple(one.player for one in entrants), game).to_json()
    return batch


def _play(
    plan: Plan, variant: Variant, entrants: list[Entrant], deal_seed: int, number: int
) -> Game:
    """Play one game. If a bot raises or moves illegally, the error says how to reproduce it."""
    seeds = random.Random(f"bots {plan.seed} {number}")
    seats = [entrant.create(seeds.getrandbits(32)) for entrant in entrants]
    game = Game.new(len(seats), seed=deal_seed, deck=variant.deck, rules=variant.rules)
    while game.outcome is None and len(game.history) < plan.max_turns:
        code, move = "bot_raised", None
        try:
            move = seats[game.turn].choose(game.view(game.turn))
            code = "bot_cheated"
            game = game.play(move)
        except (Exception, SystemExit) as error:
            raise GameError(
                code,
                bot=entrants[game.turn].name,
                seed=deal_seed,
                game=number + 1,
                simulation=plan.seed,
                turn=len(game.history) + 1,
                move=str(move),
                reason=describe_error(error),
            ) from None
    return game
