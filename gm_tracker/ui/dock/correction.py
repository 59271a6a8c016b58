"""`F2` on a logged roll: its dialog opens again, on the campaign as it was then."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.correction import Difference, correct, differences
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Corrected, Event, InitiativeTaken
from gm_tracker.core.free_dice import FreeRollKept
from gm_tracker.core.log import Exchange, Standing
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action, State, rehearse
from gm_tracker.text.changes import tell_effects
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.dice_input import Earlier
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.free_dice import FreeDiceStage
from gm_tracker.ui.dock.initiative import reopen_initiative
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, Option, PickStage
from gm_tracker.ui.game_ui import Reopened
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.form import Form


def open_correction(context: CommandContext, exchange: Exchange | None) -> None:
    if exchange is None or exchange.standing is not Standing.DONE:
        raise Refusal(Fault.NOT_CORRECTABLE)
    for event in exchange.events:
        if isinstance(event, InitiativeTaken) and event.results:
            reopen_initiative(context, exchange, event)
            return
        if reopened := _reopen(context, event):
            reopened.start(CorrectionPanel(context, exchange, event, reopened.action))
            return
    raise Refusal(Fault.NOT_CORRECTABLE)


def _reopen(context: CommandContext, event: Event) -> Reopened | None:
    if not isinstance(event, FreeRollKept):
        return context.game.reopen(event)
    roll = event.roll
    earlier = Earlier(roll.faces, roll.source, roll.total)
    return Reopened(
        lambda draft: draft.log(event),
        lambda panel: panel.ask(FreeDiceStage(panel, roll.formula, earlier)),
    )


def _first_version(context: CommandContext, exchange: Exchange) -> int:
    """A correction of a correction starts from the moment of the original roll."""
    mark = next((event for event in exchange.events if isinstance(event, Corrected)), None)
    return (
        _first_version(context, context.session.log.exchange(mark.exchange))
        if mark
        else exchange.id
    )


class CorrectionPanel(Panel):
    def __init__(
        self, context: CommandContext, exchange: Exchange, event: Event, action: Action
    ) -> None:
        first = _first_version(context, exchange)
        past = context.session.around(first)[0]
        super().__init__(context)
        self.offer_secrecy()
        if any(entry.redaction.is_secret or entry.redaction.hidden for entry in exchange.entries):
            self.keep_secret()
        self._first, self._removed = first, list[Who]()
        self._past, self._exchange, self._event, self._action = past, exchange.id, event, action

    @property
    def state(self) -> State:
        return self._past

    def set_title(self, title: str) -> None:
        super().set_title(_("Correction: {title}").format(title=title))

    def primary(self) -> str:
        label = super().primary()
        return _("Next") if label == _("Apply") else label

    def keep(self, action: Action) -> None:
        self._past = rehearse(self._past, action)

    def finish(self, action: Action, succeeded: bool = False) -> None:
        would = rehearse(self._past, action)
        log = self.context.session.log
        later = (
            each
            for each in map(log.exchange, log.exchanges_after(self._first))
            if each.standing is Standing.DONE
        )
        struck = {
            who.id for each in later if each.id != self._exchange for who in each.headline.victims
        }
        found, self._removed = differences(
            rehearse(self._past, self._action), would, self.context.state, struck
        )
        self._review(would.logged[0], found)

    def _review(self, event: Event, found: Sequence[Difference]) -> None:
        words = self.context.words
        step = partial(correct, exchange=self._exchange, event=event, found=found)
        before, after = (tell(words, each).headline for each in (self._event, event))
        lines = [
            fill(_("“{before}” becomes “{after}”."), before=before, after=after)
            if before != after
            else "",
            tell_effects(words, rehearse(self.context.state, step).effects())
            or _("No sheet changes."),
        ]
        if unclear := [each.proposed.who for each in found if not each.is_clear]:
            template = _(
                "Later events make this unclear for {names}. Check it, or set the result yourself."
            )
            lines.append(toned(template.format(names=names(unclear)), Tone.ACCENT))
        if self._removed:
            template = _("Removed since then, and left as they are: {names}.")
            lines.append(toned(template.format(names=names(self._removed)), Tone.ACCENT))
        options: list[Option[Go]] = [
            Option(_("Apply the correction"), partial(super().finish, step))
        ]
        options += [
            Option(
                _("Set the result for {name}…").format(name=each.proposed.name),
                partial(self._set_result, event, found, at),
            )
            for at, each in enumerate(found)
        ]
        stage = PickStage.of_steps(self, _("What now"), options, primary=_("Correct"))
        stage.show_above(Label(join(lines, "\n"), "figure"))
        self.ask(stage)

    def _set_result(self, event: Event, found: Sequence[Difference], at: int) -> None:
        form, proposed = Form(), found[at].proposed
        assert proposed.sheet is not None
        read = self.context.game.sheet_form(form, proposed.sheet, is_new=False)

        def submit() -> None:
            chosen = found[at]._replace(proposed=replace(proposed, sheet=read()), is_clear=True)
            self._review(event, [*found[:at], chosen, *found[at + 1 :]])

        self.ask(FormStage(self, form, submit))
