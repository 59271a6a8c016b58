"""What shared play needs of each game's own flows."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.powers import Harms, Power, PowerRoll, Use
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, Draft
from gm_tracker.core.value import NamedAttack
from gm_tracker.games.registry import PACKAGES
from gm_tracker.play.flows.asker import Answers, Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.play.questions.shown import Shown


class CheckResult(NamedTuple):
    action: Action
    succeeded: bool
    as_roll: PowerRoll | None = None
    """The same check, as a power would keep it."""


class PowerResult(Struct, frozen=True):
    action: Action
    succeeded: bool
    spared: Collection[int] = ()
    """The targets on whom it failed."""
    successes: Mapping[int, int] = {}
    """The user's, and for each target those that it did not cancel."""


class GameFlows(Protocol):
    def attack(self, ask: Asker, attacker: int, ranged: bool, weapon: NamedAttack | None) -> Action:
        """With no `weapon`, the game picks or asks for one of that range."""

    def volley(self, ask: Asker, attackers: Sequence[int]) -> Action: ...

    def check(self, ask: Asker) -> Action:
        """By whoever the GM names, or free dice."""

    def check_events(self) -> tuple[type[Event], ...]:
        """Those that a check logs."""

    def check_by(self, ask: Asker, member: int) -> CheckResult:
        """The roll of a deed."""

    def check_lists(self, character: Character) -> Sequence[Sequence[Option[str | None]]]:
        """A player asks for a check by choosing one from each of these."""

    def check_answers(self, member: int, chosen: Sequence[str | None]) -> Answers:
        """Give the answers with which `check` begins that one."""

    def first_use(self, ask: Asker, user: Character, power: Power) -> Power:
        """Gives a power that is only a name a use, as far as the game itself asks."""

    def pay(self, draft: Draft, who: Who, track: str, points: int) -> None: ...

    def prepare_use(self, ask: Asker, user: int, use: Use) -> None:
        """Ask whatever the game must know first, such as a track that the sheet lacks."""

    def power_roll(
        self, ask: Asker, user: Character, name: str, roll: PowerRoll, targets: Sequence[int]
    ) -> PowerResult: ...

    def prepare_harm(self, ask: Asker, user: Character, targets: Sequence[int]) -> Action:
        """Settle whether the user may hurt them, and give whatever must be done first."""

    def power_damage(
        self,
        ask: Asker,
        line: str,
        user: Character,
        victims: Sequence[int],
        harm: Harms,
        amount: int,
    ) -> Action | None:
        """None if none of them can be hurt any more."""

    def damage(self, ask: Asker, members: Sequence[int]) -> Action: ...

    def heal(self, ask: Asker, members: Sequence[int]) -> Action: ...

    def prepare_initiative(self, ask: Asker, rollers: Sequence[int]) -> None:
        """Ask for whatever the rolls need that a sheet lacks."""

    def initiative(self, ask: Asker, line: str, member: int, name: str) -> int: ...

    def show_roll(self, roll: Roll) -> Shown:
        """For the players."""


def flows_for(game: Game) -> GameFlows:
    return PACKAGES[game.id].flows
