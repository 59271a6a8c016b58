"""Asking for the traits of a pool, and for a Beast count that was never set."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.records import Who
from gm_tracker.games.requiem.rules import actions, sheets
from gm_tracker.games.requiem.rules.pools import Term
from gm_tracker.games.requiem.rules.settings import BEAST_DICE, settings_of
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, Urge, sheet_of
from gm_tracker.games.requiem.text.traits import candidates, read_term, split_sum, sum_name
from gm_tracker.text.language import _
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage
from gm_tracker.ui.dock.stage import Hint
from gm_tracker.ui.widgets.form import Form

Terms = tuple[Term, ...]
_USUAL_POOLS = range(1, 11)


class TraitStage(PickStage[Terms]):
    """A sum such as `dex+fire`. The list completes its last term, and a click adds one."""

    def __init__(
        self,
        panel: Panel,
        who: Who | None,
        then: Callable[[Terms], object],
        caption: str = "",
        terms: Terms = (),
    ) -> None:
        self._sheet = sheet_of(panel.state.character(who.id)) if who else None
        if not terms and self._sheet and self._sheet.pool is not None:
            terms = ("pool",)
        hint = _("Traits such as dex+fire, or a number") if who else _("A number of dice")
        super().__init__(
            panel, caption or _("Pool"), self._sums, then, hint=hint, text=sum_name(terms), rows=6
        )

    def _option(self, terms: Terms) -> Option[Terms]:
        sheet = self._sheet or RequiemSheet()
        dots = (term if isinstance(term, int) else sheets.trait(sheet, term) for term in terms)
        is_bare = all(isinstance(term, int) for term in terms)
        return Option(sum_name(terms), terms, "" if is_bare else sum_name(dots))

    def _sums(self, text: str) -> list[Option[Terms]]:
        *settled, last = split_sum(text)
        before = tuple(read_term(term, self._sheet) for term in settled if term)
        if last.strip("-−"):
            read_term(last, self._sheet)
            return [self._option((*before, term)) for term in candidates(last, self._sheet)]
        more: Sequence[Term] = candidates("", self._sheet) or _USUAL_POOLS
        return [
            self._option(terms) for terms in (before, *((*before, term) for term in more)) if terms
        ]

    def option_clicked(self) -> None:
        terms = self.options[self.list.current].value
        if self._sheet is None or sum_name(terms) == self.field.text().strip(" +"):
            self.panel.confirm()
        else:
            self.field.setText(sum_name(terms) + " + ")

    def hints(self) -> list[Hint]:
        return [*super().hints(), Hint(("+",), _("Another trait"))]


def with_beast_count(panel: Panel, who: Who | None, then: Callable[[], object]) -> None:
    sheet = sheet_of(panel.state.character(who.id)) if who else None
    if (
        who is None
        or sheet is None
        or sheets.beast_dice(sheet, settings_of(panel.state)) is not None
    ):
        then()
        return
    label = _("Beast dice of {name} (asked once, then kept)")
    if sheets.urge(sheet) is Urge.TRAUMA:
        label = _("Trauma dice of {name} (asked once, then kept)")
    form = Form()
    form.line("count", label.format(name=who.name))

    def submit() -> None:
        count = form.number("count", BEAST_DICE)
        panel.keep(
            partial(actions.edit_each, members=[who.id], change=partial(replace, beast_dice=count))
        )
        panel.drop()
        then()

    panel.ask(FormStage(panel, form, submit))
