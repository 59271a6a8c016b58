"""What a player asks for from a phone, until the GM takes it up."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.fight import targets
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.powers import DeedKind, Imposes, Power
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.games.registry import PACKAGES
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.rolls import DoDeed, MakeAttack, MakeCheck
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.flows.asker import Answers
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.play.flows.targets import TARGETS
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import summary
from gm_tracker.text.rich import join


class Ability(Struct, frozen=True):
    """A player can ask for this."""

    name: str
    what: Command | Key[Any]
    """A key is that of an offer which the last exchange has left."""
    detail: str = ""
    has_targets: bool = False
    takes_several: bool = False
    needs_turn: bool = False
    lists: Sequence[Sequence[Option[str | None]]] = ()
    """One of each is chosen, for a check."""
    place: int = 0
    """A power has this one on its sheet."""

    @property
    def identity(self) -> object:
        """It is the same in every language, which the name of a Discipline is not."""
        what = self.what
        return (
            (what.doer, self.place, what.power.use)
            if isinstance(what, DoDeed) and what.power
            else what
        )


class Offered(Struct):
    """A second try can be granted for as long as its exchange stands with the same answers."""

    switch: Switch
    exchange: OpenExchange
    logged: Exchange | None = None
    command: bytes = b""
    """There is neither until the exchange has made its step."""

    @property
    def is_granted(self) -> bool:
        """Say whether the GM has switched it on in the dialog itself."""
        return any(e.is_on and e.key == self.switch.key for e in self.exchange.progress.offers)


class Declaration(Struct, frozen=True):
    who: int
    when: tuple[int | None, int]
    """The fight and the round."""
    ability: Ability
    targets: tuple[int, ...] = ()
    description: str = ""
    chosen: tuple[str | None, ...] = ()
    """There is a value from each of the ability's `lists`, whose order depends on the language."""
    offered: Offered | None = None

    def name(self, worded: Ability | None = None) -> str:
        """`worded` is its ability in another language."""
        ability = worded or self.ability
        labels = {each.value: each.label for options in ability.lists for each in options}
        traits = [labels.get(each, each) for each in self.chosen if each]
        return join([ability.name, " + ".join(traits)], ", ")

    def answers(self, state: State) -> Answers:
        if self.ability.lists:
            return flows_for(state.game).check_answers(self.who, self.chosen)
        return {TARGETS: self.targets} if self.ability.has_targets else {}

    def holds(self, state: State) -> bool:
        """Whether all whom it names are still in sight, and any turn that it needs is not over."""
        if not {self.who, *self.targets} <= set(state.present):
            return False
        if any(is_hidden(state, each) for each in self.targets if each != self.who):
            return False
        is_in_time = self.when == (state.campaign.fight, state.round)
        return not self.ability.needs_turn or (is_in_time and self.who not in state.turn.acted)

    def is_like(self, command: Command) -> bool:
        """Whether the GM, by beginning `command` by its own key, is playing it."""
        match self.ability.what, command:
            case (MakeAttack(), MakeAttack(attacker=who)) | (DoDeed(), DoDeed(doer=who)):
                return who == self.who
        return False


def turn_abilities(state: State, character: Character) -> Iterator[Ability]:
    """Those that it has an action left for. An attack from a secret condition is the GM's."""
    if character.sheet and not state.spent(character.id, state.game.actions[0]):
        secret = [each.attack for each in state.conditions(character.id) if each.is_secret]
        for attack, name in words_for(state.game).attacks(state, character).items():
            if attack not in secret:
                command = MakeAttack(character.id, weapon=attack)
                yield Ability(name, command, has_targets=True, needs_turn=True)
        for each in PACKAGES[state.game.id].commands.manoeuvres(state, character):
            yield Ability(each.name, each.command, has_targets=each.has_targets, needs_turn=True)
    yield from powers(state, character)


def powers(state: State, character: Character) -> Iterator[Ability]:
    """Only those that it can pay for. Outside rounds a list of targets would give the cast away."""
    words, sheet = words_for(state.game), character.sheet
    held = {each.name: each.current for each in state.game.tracks(sheet)} if sheet else {}
    for place, power in enumerate(words.powers(state, sheet) if sheet else ()):
        use = power.use
        cost = use.action if use else state.game.actions[0]
        is_too_dear = use and any(held.get(track, 0) < n for track, n in use.price.items())
        if not (is_too_dear or (cost and state.spent(character.id, cost))):
            yield Ability(
                power.name,
                DoDeed(character.id, power),
                summary(words, _without_secrets(power)),
                has_targets=bool(use and use.has_targets and state.round),
                takes_several=True,
                needs_turn=bool(state.round),
                place=place,
            )


def _without_secrets(power: Power) -> Power:
    if power.use is None:
        return power
    outcomes = power.use.outcomes
    shown = (
        each for each in outcomes if not (isinstance(each, Imposes) and each.condition.is_secret)
    )
    return replace(power, use=replace(power.use, outcomes=tuple(shown)))


def at_any_time(state: State, character: Character) -> Iterator[Ability]:
    if character.sheet is None:
        return
    if lists := flows_for(state.game).check_lists(character):
        yield Ability(_("A check"), MakeCheck(), lists=lists)
    for label, command in PACKAGES[state.game.id].commands.toggles(state, character):
        yield Ability(label, command)


def something_else(character: Character) -> Ability:
    """The player's description says what, and the GM what it takes."""
    name = _("Something else")
    return Ability(name, DoDeed(character.id, Power(name, sort=DeedKind.OTHER)), place=-1)


def in_sight(state: State, member: int) -> list[Character]:
    """Whom a player can aim at, the other side first."""
    return [
        each
        for each in (*targets.candidates(state, member), state.character(member))
        if (each.side is Side.PARTY or not state.is_out(each.id)) and not is_hidden(state, each.id)
    ]
