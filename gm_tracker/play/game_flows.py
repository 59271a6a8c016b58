"""What shared play needs of each game's own flows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.events import Event, Roll
from gm_tracker.core.game import Game
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.games.registry import part
from gm_tracker.play.dice_shown import Shown
from gm_tracker.play.flow import Answers, Asker, Flow


class Suggestions(NamedTuple):
    """What a check offers before anything is typed."""

    selection: Sequence[int] = ()
    recent: Sequence[Sequence[Event]] = ()
    """The events of each of the latest checks, the newest first."""


class CheckResult(NamedTuple):
    action: Action
    succeeded: bool


class DeedOutcome(NamedTuple):
    """What comes of a deed besides its action being spent."""

    always: Action | None = None
    on_success: Action | None = None


class Power(NamedTuple):
    """Something on a sheet that can be used as a deed."""

    name: str
    sort: DeedKind
    note: str = ""
    ask_outcome: Callable[[Asker], DeedOutcome] | None = None


class Reopened(NamedTuple):
    """The flow of a logged exchange, and the answers that it was given."""

    flow: Flow
    earlier: Answers


class GameFlows(Protocol):
    def attack(self, ask: Asker, attacker: int, ranged: bool) -> Action: ...

    def volley(self, ask: Asker, attackers: Sequence[int]) -> Action: ...

    def prefers_range(self, state: State, character: Character) -> bool: ...

    def check(self, ask: Asker, suggestions: Suggestions) -> Action:
        """By whoever the GM names, or free dice."""

    def check_events(self) -> tuple[type[Event], ...]:
        """Those that a check logs."""

    def check_by(self, ask: Asker, member: int) -> CheckResult:
        """The roll of a deed."""

    def powers(self, character: Character) -> list[Power]: ...

    def damage(self, ask: Asker, members: Sequence[int]) -> Action: ...

    def heal(self, ask: Asker, members: Sequence[int]) -> Action: ...

    def prepare_initiative(self, ask: Asker, rollers: Sequence[int]) -> None:
        """Ask for whatever the rolls need that a sheet lacks."""

    def initiative(self, ask: Asker, line: str, member: int, name: str) -> int: ...

    def initiative_answers(self, line: str, roll: Roll) -> Answers: ...

    def reopen(self, events: Sequence[Event], past: State, was: State) -> Reopened | None:
        """`past` and `was` are the campaign before and after those events."""

    def show_roll(self, roll: Roll) -> Shown:
        """For the players."""


def flows_for(game: Game) -> GameFlows:
    flows: GameFlows = part(game.id, "flows")
    return flows
