"""What the dock shows between dialogs: where the fight stands, and what to do next."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gm_tracker.core.fight import conditions, effects, fights, resizing, turns, volleys
from gm_tracker.core.log.events import TurnLost
from gm_tracker.core.state import State
from gm_tracker.games.registry import window_for
from gm_tracker.play.declarations import Declaration
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.effects import condition_name, effect_text
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import name, names, quoted, slot_name
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.basic import Button, Label, Paragraph
from gm_tracker.ui.widgets.button_row import ButtonRow
from gm_tracker.ui.widgets.layouts import STRETCH, column

_BUTTONS = 6
_LONGEST_NOTES = 160
"""During the rounds, where the log needs the room."""


class Prompt(NamedTuple):
    title: str
    text: str
    offers: list[tuple[str, str]]
    """The name of a command, and what its button says."""


class IdlePrompt(QWidget):
    def __init__(
        self, context: CommandContext, run: Callable[[str], None], key_of: Callable[[str], str]
    ) -> None:
        super().__init__()
        self._context, self._run, self._key_of = context, run, key_of
        self._offers: list[tuple[str, str]] = []
        self.title, self.text = Paragraph(font="title"), Paragraph(ink="dim")
        self.notice, self.news = Label(font="name", role="bubble"), Label()
        self.buttons = [Button("", partial(self._press, at)) for at in range(_BUTTONS)]
        self._button_row = ButtonRow(self.buttons, across=3)
        self.setLayout(
            column(
                self.title,
                self.text,
                self.notice,
                self.news,
                STRETCH,
                self._button_row,
                margins=(16, 10, 16, 12),
            )
        )
        self.notice.hide()
        self.news.hide()

    def _press(self, at: int) -> None:
        self._run(self._offers[at][0])

    def wanted_height(self, width: int) -> int:
        return self.heightForWidth(width)

    def refresh(self, in_grid: bool) -> None:
        session = self._context.session
        prompt = _grid_prompt() if in_grid else _prompt(session.state, session.declaration)
        self.title.say(prompt.title)
        self.text.say(prompt.text)
        if prompt.offers == self._offers:
            return
        self._offers = prompt.offers
        for at, button in enumerate(self.buttons):
            button.setHidden(at >= len(prompt.offers))
            if at < len(prompt.offers):
                command, label = prompt.offers[at]
                key = self._key_of(command)
                button.say(_("{label} ({key})").format(label=label, key=key) if key else label)
        self._button_row.rearrange()


def _prompt(state: State, declared: Declaration | None) -> Prompt:
    add, check = ("add", _("Add")), ("check", _("Check or dice"))
    fights_ = ("fights", _("Fights"))
    hurt = [("damage", _("Damage")), ("heal", _("Heal"))]
    if not state.in_fight:
        text = _("Checks, damage and healing work here too. Add an enemy to prepare a fight.")
        if not state.present:
            text = _("Nobody is here yet. Fill in the party grid, or add an enemy.")
        return Prompt(
            _("No fight is running"),
            text,
            [add, check, ("party", _("Party grid")), *hurt, fights_],
        )
    if state.in_scene:
        text = state.fight.notes or _("Add its cast. Initiative makes a fight of it.")
        offers = [check, ("deed", _("Deed")), add, ("initiative", _("Initiative"))]
        offers += [("rename_fight", _("Notes")), ("end_fight", _("End scene"))]
        return Prompt(fight_name(state.fight.name), text, offers)
    if not state.round:
        text = state.fight.notes or _(
            "Add whoever is missing, then roll initiative to start round 1."
        )
        return Prompt(
            _("Ready to fight"),
            text,
            [("initiative", _("Initiative")), add, check, *hurt, fights_],
        )
    if fights.enemies_are_beaten(state):
        text = _("End the fight, or carry on if more is to come.")
        offers = [("end_fight", _("End fight")), add, check, *hurt, ("deed", _("Deed"))]
        some_left = any(map(state.exit_of, state.present))
        title = _("No enemy is left fighting") if some_left else _("Every enemy is down")
        return Prompt(title, text, offers)
    actor = turns.actor(state)
    if actor is None:
        return Prompt(
            _("Nobody can act"), _("Add or heal someone, or end the fight."), [add, *hurt]
        )
    character = state.character(actor)
    if not state.is_standing(actor):
        title = _("{names} has fallen").format(names=character.name)
        offers = [("next", _("Next turn")), *reversed(hurt), check]
        return Prompt(title, join(_reminders(state, actor), "\n"), offers)
    attacks = [("attack", _("Close attack")), ("shoot", _("Ranged attack"))]
    if words_for(state.game).prefers_range(state, character):
        attacks.reverse()
    offers = [*(attacks if character.sheet else []), ("deed", _("Deed")), check, *hurt]
    if character.sheet and volleys.is_of_several(state):
        offers[1] = ("volley", _("All attack"))
    title = _("{names}’s turn").format(names=slot_name(state.who(turns.acting(state))))
    lines = _reminders(state, actor)
    if declared:
        offers = [("declared", _("Take it up")), *offers[: _BUTTONS - 1]]
        lines.insert(0, _declared(state, declared))
    return Prompt(title, join(lines, "\n"), offers)


def _reminders(state: State, actor: int) -> list[str]:
    words, acting = words_for(state.game), turns.acting(state)
    lines: list[str] = []
    if turns.needs_initiative(state, state.round, state.can_act):
        lines.append(toned(_("This round still needs its initiative."), Tone.ACCENT))
    if passed_over := conditions.just_passed_over(state):
        lines.append(toned(tell(words, TurnLost(passed_over)).headline, Tone.ACCENT))
    lines += [
        fill(
            _("{name}, {condition}: {reminder}"),
            name=name(state.character(member).who),
            condition=condition_name(words, condition),
            reminder=toned(effect_text(words, effect), Tone.ACCENT),
        )
        for member in acting[:4]
        for condition, effect in effects.just_recurred(state, member)
    ]
    for template, all_borne in (
        (_("{name}, {condition}: {reminder}"), conditions.reminders(state, acting)),
        (_("“{condition}” has ended for {name}. {reminder}"), conditions.just_expired(state)),
    ):
        lines += [
            fill(
                template,
                name=name(borne.who),
                condition=condition_name(words, borne.condition),
                reminder=toned(borne.condition.reminder, Tone.ACCENT),
            )
            for borne in all_borne[:4]
        ]
    return [
        *lines,
        *(tell(words, each).headline for each in resizing.just_made(state)[:4]),
        *window_for(state.game).turn_lines(state, state.character(actor)),
        toned(shorten(state.fight.notes, _LONGEST_NOTES, placeholder="…"), Tone.DIM),
    ]


def _declared(state: State, declared: Declaration) -> str:
    template = (
        _("From the phone: {what}, on {names}.")
        if declared.targets
        else _("From the phone: {what}.")
    )
    what, aimed = toned(declared.ability.name, Tone.ACCENT), names(state.who(declared.targets))
    return join([fill(template, what=what, names=aimed), quoted(declared.description)], " ")


def _grid_prompt() -> Prompt:
    text = _(
        "One row for each player’s character. Type a name, then Tab across. Only the name is "
        "required, and F2 opens the whole sheet. Every cell is saved as you leave it."
    )
    return Prompt(_("The party"), text, [("leave_grid", _("Done")), ("import", _("Import"))])
