"""Picking combatants: one by name, or an attack's targets."""

from collections.abc import Callable, Iterable, Sequence

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.names import fold
from gm_tracker.core.records import Side, Who
from gm_tracker.core.secrets import is_hidden
from gm_tracker.text.language import _
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching
from gm_tracker.ui.dock.stage import Hint
from gm_tracker.ui.fight.table.columns import kind_of

Targets = tuple[int, ...]


def combatant_options(panel: Panel, members: Iterable[int]) -> list[Option[int]]:
    state = panel.state
    return [
        Option(
            each.name,
            each.id,
            kind_of(state, each)
            if state.can_act(each.id)
            else _("{kind}, down").format(kind=kind_of(state, each)),
        )
        for each in state.characters(members)
    ]


class TargetStage(PickStage[Targets]):
    """`c3` is one target and `c1,c2` two. The attacker's last targets come first."""

    def __init__(
        self,
        panel: Panel,
        attacker: int,
        then: Callable[[Targets], object],
        earlier: Sequence[Who] = (),
    ) -> None:
        state = panel.state
        is_enemy = state.character(attacker).side is Side.ENEMY
        others = [
            each for each in state.characters(state.present) if each.id != attacker and each.sheet
        ]
        others.sort(
            key=lambda each: ((each.side is Side.ENEMY) == is_enemy, not state.can_act(each.id))
        )
        self._others = combatant_options(panel, (each.id for each in others))
        last = state.place(attacker).last_targets if state.in_fight else ()
        standing = [member for member in last if member in state.present and state.can_act(member)]
        self._usual = tuple(who.id for who in earlier) or tuple(standing)
        super().__init__(
            panel,
            _("Target"),
            self._targets,
            then,
            hint=_("A few letters, such as c3, or click a row"),
        )

    def _names(self, members: Targets) -> str:
        return ", ".join(who.name for who in self.panel.state.who(members))

    def _targets(self, text: str) -> list[Option[Targets]]:
        whole_name = any(fold(option.label) == fold(text.strip()) for option in self._others)
        *settled, last = [text] if whole_name else text.split(",")
        before: Targets = ()
        for part in filter(str.strip, settled):
            found = [
                each.value for each in matching(part, self._others) if each.value not in before
            ]
            if not found:
                raise Refusal(Fault.NO_MATCH, text=part.strip())
            before += (found[0],)
        options = [
            Option(self._names((*before, each.value)), (*before, each.value), each.detail)
            for each in matching(last, self._others)
            if each.value not in before
        ]
        usual = () if last.strip() else before or self._usual
        if not usual:
            return options
        first = Option(self._names(usual), usual, "" if before else _("as before"))
        return [first, *(option for option in options if option.value != usual)]

    def choose(self, value: Targets) -> None:
        # A roll need not name its target, and would still give a hidden one away.
        if any(is_hidden(self.panel.state, member) for member in value):
            self.panel.keep_secret()
        super().choose(value)
        if self.panel.is_open:
            self.panel.context.select(value)

    def clicked(self, member: int, adding: bool) -> None:
        if member not in self.panel.state.present:
            raise Refusal(Fault.NOT_THERE_YET)
        name = self.panel.state.character(member).name
        so_far = self.field.text().rpartition(",")[0]
        self.field.setText(", ".join(filter(None, (so_far, name))) + (", " if adding else ""))
        if not adding:
            self.confirm()

    def hints(self) -> list[Hint]:
        return [*super().hints(), Hint((",",), _("Another target"))]
