"""Who is there, and how they stand in the fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast, counters
from gm_tracker.core.characters.survivors import bring_back, survivors
from gm_tracker.core.conditions import Condition
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import concealing, conditions, secrets
from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Character, Exit, Hiding
from gm_tracker.core.state import Draft, State, rehearse
from gm_tracker.play.commands.base import Command, OnAnyone, OnMembers, check_present


class Add(Command, frozen=True, tag="add"):
    models: tuple[Character, ...]
    count: int = 1
    group: int | None = None
    """They share the turn of this one."""
    is_hidden: bool = False

    def apply(self, draft: Draft) -> None:
        added: list[int] = []
        for model in self.models:
            if self.group and self.group in draft.present:
                added += cast.reinforce(draft, self.group, model, self.count)
            else:
                added += cast.add(draft, model, self.count)
        if self.is_hidden and draft.in_fight:
            secrets.hide(draft, added, Hiding.ALWAYS)


class AddToParty(Command, frozen=True, tag="add_to_party"):
    model: Character

    def apply(self, draft: Draft) -> None:
        cast.add_as_named(draft, self.model)


class AddRegular(Command, frozen=True, tag="add_regular"):
    model: Character

    def apply(self, draft: Draft) -> None:
        cast.add_regular(draft, self.model)


class Join(OnMembers, frozen=True, tag="join"):
    is_hidden: bool = False

    def apply(self, draft: Draft) -> None:
        everyone = self.existing(draft)
        if not (coming := [each for each in everyone if each not in draft.present]):
            raise Refusal(Fault.ALREADY_IN_FIGHT, name=draft.character(everyone[0]).name)
        cast.join(draft, coming)
        if self.is_hidden and draft.in_fight:
            secrets.hide(draft, coming, Hiding.ALWAYS)


class BringBack(Command, frozen=True, tag="bring_back"):
    member: int
    is_hidden: bool = False

    def apply(self, draft: Draft) -> None:
        if (survivor := survivors(draft).get(self.member)) is None:
            raise Refusal(Fault.NEVER_CAME)
        bring_back(draft, survivor)
        if self.is_hidden:
            secrets.hide(draft, [self.member], Hiding.ALWAYS)


class Duplicate(OnMembers, frozen=True, tag="duplicate"):
    def apply(self, draft: Draft) -> None:
        cast.duplicate(draft, self.existing(draft))


class Remove(OnAnyone, frozen=True, tag="remove"):
    def apply(self, draft: Draft) -> None:
        cast.remove(draft, self.existing(draft))


class Hide(OnAnyone, frozen=True, tag="hide"):
    hiding: Hiding | None

    def apply(self, draft: Draft) -> None:
        secrets.hide(draft, self.existing(draft), self.hiding)


def toggle_hiding(state: State, members: tuple[int, ...]) -> Hide:
    are_hidden = all(secrets.is_hidden(state, each) for each in members)
    return Hide(members, None if are_hidden else Hiding.ALWAYS)


class SetExit(OnAnyone, frozen=True, tag="exit"):
    exit: Exit | None

    def apply(self, draft: Draft) -> None:
        cast.set_exit(draft, self.existing(draft), self.exit)


class SetAbsent(OnMembers, frozen=True, tag="absent"):
    absent: bool

    def apply(self, draft: Draft) -> None:
        cast.set_absent(draft, self.existing(draft), self.absent)


class SetRecurring(OnMembers, frozen=True, tag="recurring"):
    recurs: bool

    def apply(self, draft: Draft) -> None:
        cast.set_recurring(draft, self.existing(draft), self.recurs)


class Impose(OnAnyone, frozen=True, tag="impose"):
    condition: Condition
    rounds: int = 0
    """They are counted from the turn in which the step is played."""

    def apply(self, draft: Draft) -> None:
        condition = self.condition
        if self.rounds:
            condition = replace(condition, expiry=conditions.for_rounds(draft, self.rounds))
        check_present(draft, condition.expiry.who if condition.expiry else None)
        conditions.impose_by_hand(draft, self.existing(draft), condition)


class Conceal(Command, frozen=True, tag="conceal"):
    """The step that left these has been made secret since."""

    traces: concealing.Traces
    until: int
    """The log stood at this entry."""

    def apply(self, draft: Draft) -> None:
        concealing.conceal_earlier(draft, self.traces, self.until)


def conceal(state: State, events: Sequence[Event], until: int) -> Conceal | None:
    """Give None if these events have left nothing for players to see."""
    found = Conceal(concealing.traces_of(state, events), until)
    return found if rehearse(state, found.apply).logged else None


class Lift(OnMembers, frozen=True, tag="lift"):
    name: str
    builtin: bool = False

    def apply(self, draft: Draft) -> None:
        conditions.lift(draft, self.existing(draft), Condition(self.name, self.builtin))


class SetCounter(OnAnyone, frozen=True, tag="set_counter"):
    name: str
    value: int | None
    """None removes it."""

    def apply(self, draft: Draft) -> None:
        counters.set_counter(draft, self.existing(draft), self.name, self.value)


class StepCounter(OnAnyone, frozen=True, tag="step_counter"):
    name: str
    by: int

    def apply(self, draft: Draft) -> None:
        counters.step_counter(draft, self.existing(draft), self.name, self.by)
