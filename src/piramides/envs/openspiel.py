"""Importing this registers Pirámides with OpenSpiel, as `python_piramides`."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, unquote

import numpy as np

from piramides import bots
from piramides.envs import encoding
from piramides.envs.checks import check_options, requires_extra
from piramides.formats import load_deck
from piramides.rules import Deck, Game, Rules, View, possible_game
from piramides.rules.card_state import HAND_SIZE
from piramides.rules.deck import MAX_PLAYERS, MIN_PLAYERS
from piramides.rules.house_rules import HOUSE_RULES

with requires_extra("openspiel"):
    import pyspiel

__all__ = ["Bot", "resampler"]

# A parameter of OpenSpiel's cannot be None, so 0 stands for that default.
_RULES = {name: 0 if rule.default is None else rule.default for name, rule in HOUSE_RULES.items()}
_DEFAULTS = {"players": 2, "max_turns": 400, "deck": "", **_RULES}
_GameType, _Secrets = pyspiel.GameType, pyspiel.PrivateInfoType
_GAME_TYPE = _GameType(
    short_name="python_piramides",
    long_name="Pirámides",
    dynamics=_GameType.Dynamics.SEQUENTIAL,
    chance_mode=_GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_GameType.Information.IMPERFECT_INFORMATION,
    utility=_GameType.Utility.ZERO_SUM,
    reward_model=_GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


@dataclass(frozen=True)
class _SharedGame:
    """Wraps an immutable `Game`, so that OpenSpiel's deep copies of a state can share it."""

    game: Game

    def __deepcopy__(self, _: object) -> Self:
        return self


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _DEFAULTS | (params or {})
        players, self.max_turns = given["players"], given["max_turns"]
        check_options(self.max_turns)
        rules = Rules(**{name: given[name] for name in _RULES if given[name] != _RULES[name]})
        params, deck = dict(params or {}), None
        if path := given["deck"]:
            # OpenSpiel saves a game as text such as `name(a=1,b=2)`, which a path must not break.
            path = path if Path(path).exists() else unquote(path)
            deck = load_deck(path)
            params["deck"] = re.sub("[%,=()]", lambda found: quote(found[0]), path)
        self.undealt = Game.new(players, seed=0, deck=deck, rules=rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.ACTIONS,
            max_chance_outcomes=len(self.undealt.deck),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.max_turns,
        )
        super().__init__(_GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle and copy by loading the game again. OpenSpiel's own way loses our attributes."""
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.undealt.deck)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        return _Observer(self.undealt, kind if hasattr(kind, "perfect_recall") else None)


class _State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state: one chance node for each card of the shuffle, then only decisions."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._current, self._max_turns = _SharedGame(game.undealt), game.max_turns
        self._order: tuple[int, ...] = ()

    @property
    def _deck(self) -> Deck:
        return self._current.game.deck

    def is_dealt(self) -> bool:
        return len(self._order) == len(self._deck)

    def view(self, player: int | None) -> View:
        return self._current.game.view(player)

    def dealt_so_far(self, player: int) -> list[str]:
        own = self._order[player * HAND_SIZE : (player + 1) * HAND_SIZE]
        return [self._deck[place].id for place in own]

    def current_player(self) -> Any:
        if not self.is_dealt():
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self._current.game.turn

    def is_terminal(self) -> bool:
        return (
            self._current.game.outcome is not None
            or len(self._current.game.history) >= self._max_turns
        )

    def returns(self) -> list[float]:
        return encoding.returns(self._current.game.players, self._current.game.outcome)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = sorted(set(range(len(self._deck))) - set(self._order))
        return [(place, 1 / len(left)) for place in left]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """Sample a determinization: a state that the player cannot tell from this one."""
        rng, state = random.Random(sampler()), _State(self.get_game())
        if not self.is_dealt():
            own = range(player * HAND_SIZE, min((player + 1) * HAND_SIZE, len(self._order)))
            others = sorted(set(range(len(self._deck))) - {self._order[n] for n in own})
            rng.shuffle(others)
            for n, place in enumerate(self._order):
                state.apply_action(place if n in own else others.pop())
            return state
        world = possible_game(self.view(player), rng)
        for card in world.order:
            state.apply_action(self._deck.index(card))
        for move in world.moves:
            state.apply_action(encoding.action_for(state.view(state.current_player()), move))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(encoding.actions(self.view(player)))

    def _apply_action(self, action: int) -> None:
        game = self._current.game
        if self.is_dealt():
            move = encoding.move_for(encoding.actions(self.view(game.turn)), action)
            self._current = _SharedGame(game.play(move))
            return
        self._order += (action,)
        if self.is_dealt():
            order = [game.deck[place] for place in self._order]
            self._current = _SharedGame(
                Game.new(game.players, order=order, deck=game.deck, rules=game.rules)
            )

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return f"deal {self._deck[action]}" if is_chance else encoding.action_name(action)

    def __str__(self) -> str:
        order = " ".join(self._deck[place].id for place in self._order)
        return f"order: {order}\nmoves: {' '.join(map(str, self._current.game.moves))}"


class _Observer:
    """Gives OpenSpiel an observation or, with perfect recall, an information state.

    Its `kind` says whether that holds what is public, and whose secrets: one player's by default.
    """

    def __init__(self, undealt: Game, kind: Any) -> None:
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        self._kind, self._players = kind, undealt.players
        # The usual observation includes its player's hand. Other kinds list the hands apart.
        self._is_usual = kind.public_info and kind.private_info == _Secrets.SINGLE_PLAYER
        public = encoding.observation_size(undealt) if kind.public_info else 0
        hands = 0 if self._is_usual else len(self._seats(0)) * encoding.HAND_OBSERVATION_SIZE
        self.tensor = None if kind.perfect_recall else np.zeros(public + hands, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is None or not self.tensor.size:
            return
        self.tensor[:] = np.concatenate([*self._parts(state, player)]) if state.is_dealt() else 0

    def string_from(self, state: _State, player: int) -> str:
        if self._is_usual:
            return self._describe(state, player)
        public = [self._describe(state, None)] if self._kind.public_info else []
        return "\n".join([*public, *(self._secrets(state, seat) for seat in self._seats(player))])

    def _seats(self, player: int) -> Sequence[int]:
        """Return the seats whose secrets are observed."""
        if self._kind.private_info == _Secrets.ALL_PLAYERS:
            return range(self._players)
        return [] if self._kind.private_info == _Secrets.NONE else [player]

    def _parts(self, state: _State, player: int) -> Iterator[Any]:
        if self._kind.public_info:
            yield encoding.observation(state.view(player if self._is_usual else None))
        if not self._is_usual:
            yield from (encoding.hand_observation(state.view(seat)) for seat in self._seats(player))

    def _describe(self, state: _State, seat: int | None) -> str:
        """Describe what is public, and that seat's secrets."""
        if not state.is_dealt():
            dealt = [] if seat is None else state.dealt_so_far(seat)
            return f"seat {seat}, dealing {len(state.history())}: {' '.join(dealt)}"
        view = state.view(seat)
        if not self._kind.perfect_recall:
            return encoding.describe(view)
        return f"{self._secrets(state, seat)} | {' '.join(str(turn.move) for turn in view.history)}"

    def _secrets(self, state: _State, seat: int | None) -> str:
        view = state.view(seat)
        dealt = [] if seat is None else state.dealt_so_far(seat)
        if not self._kind.perfect_recall:
            return f"seat {seat} | {' '.join(map(str, view.hand) if state.is_dealt() else dealt)}"
        draws = (f"{draw.turn}:{draw.returned or ''}>{draw.card}" for draw in view.draws)
        return f"seat {seat} | {' '.join(dealt)} | {' '.join(draws)}"


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Adapts one of our bots, or any object with `choose(view)`, to OpenSpiel's bot interface."""

    def __init__(self, bot: str | bots.Bot = "normal", seed: int | None = None) -> None:
        super().__init__()
        self._bot = bots.create(bot, seed) if isinstance(bot, str) else bot

    def restart_at(self, state: Any) -> None:
        """Do nothing, since the bot keeps no game state between turns."""

    def step(self, state: Any) -> int:
        view = state.view(state.current_player())
        return encoding.action_for(view, self._bot.choose(view))


def resampler(seed: int | None = None) -> Callable[[Any, int], Any]:
    """Make a seeded resampler for `ISMCTSBot.set_resampler`, so that the bot is repeatable."""
    rng = random.Random(seed)
    return lambda state, player: state.resample_from_infostate(player, rng.random)


pyspiel.register_game(_GAME_TYPE, _Game)
