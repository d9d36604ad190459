"""The blocks of memory that Python fills in and the kernel works on.

Pyramids are numbered 0 to 14, small ones first, and a set of them is a bitmask. A card is one
integer: from the lowest bit, its bottom, middle, top and frame in four bits each, then its index in
the deck. So is a move: the pyramid and its landing in four bits each, then 0 if it uses no card, or
else the card's slot in the hand plus one.
"""

from ctypes import Structure
from ctypes import c_double as real
from ctypes import c_int32 as small_integer
from ctypes import c_int64 as integer
from ctypes import c_uint8 as byte
from ctypes import c_uint64 as unsigned

SEATS, SLOTS, CARDS = 5, 3, 200
MAX_MOVES = 512
MAX_THREATS = 32
PILE_SLOTS = 256
"""The pile is a ring buffer of this size."""

TURNS_PER_CALL = 128
FAR = 5
MAX_SOLUTION = 24
DEAD_END_SLOTS = 1 << 15

NONE = 15
"""No pyramid. It means the table when under a pyramid, and nothing when on one."""

PASS = NONE | NONE << 4
"""The move that lifts no pyramid. With a hand slot added, it is an exchange."""

NO_CARD = NO_MOVE = NO_LIMIT = NOBODY = -1
UNKNOWN = -2
"""A card that the observing seat cannot identify."""


class Game(Structure):
    """A whole game. In a game that a seat only partly knows, cards may be `UNKNOWN`."""

    _fields_ = (
        ("under", integer),  # What is under each pyramid, in four bits each.
        ("on", integer),  # Likewise, what is on it.
        ("tops", integer),
        ("locked", integer),
        ("turn", integer),
        ("winner", integer),
        ("turns_left", integer),  # Of all seats together, or `NO_LIMIT`.
        ("leader", integer),  # It is followed only under a limit.
        ("pile_top", integer),
        ("pile_end", integer),
        ("hands", integer * SLOTS * SEATS),
        ("won", integer * SEATS),  # A two-bit count of shown cards for each frame.
        ("last_move", integer * SEATS),
        ("players", integer),
        ("standing", integer),
        ("by_unit", integer),
        ("four_colours", integer),
        ("goals", integer),
        ("pile", integer * PILE_SLOTS),
    )


class Rng(Structure):
    _fields_ = (("state", unsigned),)


class Play(Structure):
    """For listing and making moves, which tests and benchmarks do."""

    _fields_ = (
        ("game", Game),
        ("move", integer),
        ("moves", integer * MAX_MOVES),
        ("random_games", integer),
        ("random_turns", integer),
        ("rng", Rng),
        ("copy", Game),
    )


class OpponentModel(Structure):
    """How an opponent's cards are inferred from their moves. `bots/tuning.py` has the values."""

    _fields_ = (
        ("recent_rounds", real),  # Older moves count only for what they prove.
        ("overlook", real),  # Multiplies the odds of a card that could be scored, and was not.
        ("forget_rate", real),  # How far a belief decays toward uniform with each move.
        ("exchange_growth", real),  # Multiplies the weight of exchanging, for each move needed.
        # What multiplies a card's odds, by the moves that it then needs: 1, 2, 3, 4, or more.
        ("after_exchange", real * FAR),
        # The rows are for a move that made one of its joins and brought it nearer, brought it
        # nearer in another way, left it as near, or set it back.
        ("after_move", real * FAR * 4),
        ("after_block", real * FAR * 4),  # The same, if the move stopped any card's threat.
    )


class SeenTurn(Structure):
    """A turn as the observer saw it. A card is an index in the deck, `NO_CARD` or `UNKNOWN`."""

    _fields_ = (
        ("seat", integer),
        ("move", integer),
        ("card_out", integer),
        ("card_in", integer),
        ("hand_size", integer),
    )


class Inference(Structure):
    """For estimating who holds which card."""

    _fields_ = (
        ("game", Game),  # The table before the first of `turns`, with empty hands.
        ("deck", integer * CARDS),
        ("deck_size", integer),
        ("observer", integer),
        ("weighed_seats", integer),  # A bitmask of those whose choices are taken as evidence.
        ("model", OpponentModel),
        ("turns", SeenTurn * TURNS_PER_CALL),
        ("turns_left", integer),  # Counting those that later calls will bring.
        ("beliefs", real * CARDS * SEATS),  # The probability that a seat holds a card.
        ("drawable", real * CARDS),  # 1 if a secret draw could bring the card.
        ("is_unplaced", integer * CARDS),  # 1 if the observer does not know where it is now.
        ("unknown_cards", integer * (SEATS + 1)),  # How many in each hand, and then in the pile.
        # Working space.
        ("distances", integer * 2 * CARDS),
        ("weights", real * CARDS),
        ("shares", real * CARDS * (SEATS + 1)),
    )


class Policy(Structure):
    """How playouts are played, and judged where they stop. `bots/tuning.py` has the values."""

    _fields_ = (
        ("depth", real),  # How many turns a playout lasts, besides two full rounds.
        # Building.
        ("exchange_distance", real),  # A card at least this many moves away is exchanged.
        ("choice_noise", real),  # The most that is added at random to a card's cost, in moves.
        ("progress_weight", real),  # How many moves one goal of progress is worth.
        ("exposure_cost", real),  # How many moves it costs a card to be surely suspected.
        ("idle", real),  # The probability of wishing for a random move instead.
        # Blocking. Harm is a threat's suspicion, times the goals of progress that it would give.
        ("boldness", real),  # The harm that a seat typically risks to make its own move.
        ("misjudgement", real),  # How far it errs about each harm, from 0 to 1.
        ("lingering", real),  # The weight of the harm that a blocked card can still do later.
        # Suspicion, which is the probability that the others give to a seat's holding a card.
        ("join_suspicion", real),  # Multiplies its odds when the seat makes the card's lower join,
        ("step_suspicion", real),  # or makes it a threat in another way.
        ("passed_over", real),  # Multiplies it when the seat could score the card, and does not.
        ("new_suspicion", real),  # That of a card just drawn.
        # Judging where a playout stops.
        ("lead_log_odds", real),  # What one goal's lead gives, when seats need one on average.
        ("hidden_worth", real * FAR),  # In goals, that of an unsuspected card, by moves needed.
        ("exposed_worth", real * FAR),  # Likewise, of one that is surely suspected.
        # With either of these, a result is no longer a probability. For each goal of progress,
        ("haste", real),  # it grows by this share,
        ("goal_reward", real),  # and by this amount.
    )


class Figures(Structure):
    """A deck, for looking up figures. Joins are packed like figures."""

    _fields_ = (
        ("cards", integer * CARDS),
        ("count", integer),
        ("index", byte * 4096),  # By figure, that of its first card.
        ("tops", small_integer * 256),  # By lower join, the pyramids that complete a figure.
        ("bottoms", small_integer * 256),  # Likewise, by upper join.
    )


class Threats(Structure):
    """The moves that would score some card, as `source/threats.py` packs them."""

    _fields_ = (("count", integer), ("packed", integer * MAX_THREATS))


class Search(Structure):
    """For sampling worlds, and playing moves out in them."""

    _fields_ = (
        ("known", Game),
        ("unplaced", integer * CARDS),  # The cards that fill the `UNKNOWN` places.
        ("unplaced_count", integer),
        ("beliefs", real * CARDS * SEATS),
        ("figures", Figures),
        # By seat and figure's index, the probability that the others give to its holding it.
        ("first_suspicions", real * CARDS * SEATS),
        ("goals_left", real * 1024),  # By a seat's `won`, how many more goals it should need.
        ("policy", Policy),
        ("rng", Rng),
        ("moves", integer * MAX_MOVES),
        ("move_count", integer),
        ("worlds", integer),
        ("win_totals", real * SEATS * MAX_MOVES),  # The result, by move and seat.
        ("world", Game),  # The latest that was sampled.
        # Working space.
        ("game", Game),
        ("suspicions", real * CARDS * SEATS),
        ("threats", Threats),
        ("threats_left", Threats),
        ("playout_rng", Rng),
        ("undealt", integer * CARDS),
        ("strengths", real * SEATS),
    )


class Step(Structure):
    """A position on the solver's path, and the moves that are still to be tried from it."""

    _fields_ = (
        ("under", integer),
        ("on", integer),
        ("tops", integer),
        ("locked", integer),
        ("hand", integer * SLOTS),
        ("untried", integer),
        ("moves", integer * MAX_MOVES),
    )


class Solving(Structure):
    """For finding the fewest moves that show a hand, played alone."""

    _fields_ = (
        ("game", Game),
        ("locks", integer),  # Whether each move locks what it moved.
        ("limit", integer),
        ("solution", integer * MAX_SOLUTION),
        # Working space.
        ("path", Step * (MAX_SOLUTION + 1)),
        ("dead_ends", integer * 3 * DEAD_END_SLOTS),  # Towers, lock and hand, and moves allowed.
    )


ENTRY_POINTS: dict[str, type[Structure]] = {
    "list_moves": Play,
    "make_move": Play,
    "play_at_random": Play,
    "update_beliefs": Inference,
    "balance_beliefs": Inference,
    "deal": Search,
    "try_moves": Search,
    "solve": Solving,
}
"""The kernel's functions. Each takes one block, changes it in place and returns an integer."""
