"""What can be done next, as the dock offers it between dialogs."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from gm_tracker.core.fight import conditions, effects, fights, hunts, resizing, turns, volleys
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.log.events import TurnLost
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.games.registry import window_for
from gm_tracker.play.declarations import Declaration
from gm_tracker.text.effects import condition_name, effect_text
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import name, names, quoted, slot_name
from gm_tracker.text.rich import Tone, fill, join, toned

Offer = tuple[str, str]
"""The name of a command, and what its button says."""
EMPTY: Offer = ("", "")
"""It keeps the place of a button that is not always there."""


class Section(Struct, frozen=True):
    title: str
    offers: Sequence[Offer]


class Prompt(NamedTuple):
    sections: Sequence[Section]
    text: str = ""


def prompt_for(state: State, selection: Sequence[int], sent: Sequence[Declaration]) -> Prompt:
    sections, text = _prompt(state, selection)
    if not sent:
        return Prompt(sections, text)
    declared, *others = sent
    title = _("From the phone of {name}").format(name=state.character(declared.who).name)
    if others:
        title = _("{first}, then {names}").format(
            first=title, names=names(state.who(each.who for each in others))
        )
    answers = Section(title, [("declared", _("Take it up")), ("refuse_declared", _("Refuse"))])
    # Under a player's name, the numbers of whoever acts would pass for that player's.
    is_own = not state.round or declared.who in turns.acting(state)
    return Prompt([*sections, answers], join([_declared(state, declared), text * is_own], "\n"))


def _prompt(state: State, selection: Sequence[int]) -> Prompt:
    done_to = done_to_them(state, selection)
    add, initiative = ("add", _("Add an enemy")), ("initiative", _("Initiative"))
    due = window_for(state.game).due(state)
    if state.round:
        turn, text = _turn(state)
        whole = [add, ("previous", _("Previous turn")), ("end_fight", _("End fight")), *due]
        if state.turn.delaying:
            whole.append(("step_in", _("Step back in")))
        if fights.enemies_are_beaten(state):
            whole += going_on(state)
        return Prompt([turn, *done_to, Section(_("The fight"), whole)], text)
    if state.in_fight and not state.in_scene:
        ready = Section(
            _("Ready to fight"),
            [initiative, add, ("check", _("Check")), ("as_scene", _("Only a scene"))],
        )
        text = _(
            "Add whoever is missing, then roll initiative. Until then, or until it is only a "
            "scene, players know nothing of the cast."
        )
        return Prompt([ready, *done_to], text)
    party = ("party", _("Party grid"))
    own = window_for(state.game).between_fights()
    if not state.in_fight and conditions.timed_outside_fights(state):
        own = [*own, ("end_fight", _("End scene"))]
    does = _does(state, selection)
    if state.in_scene:
        ending = [
            ("add", _("Add")),
            ("initiative", _("Start a fight")),
            ("end_fight", _("End scene")),
        ]
        return Prompt([*does, *done_to, Section(_("Everyone"), [*ending, *own, *due])])
    if not state.fight_ids:
        steps = [
            ("party", _("1. The party")),
            ("add", _("2. An enemy")),
            ("initiative", _("3. Initiative")),
        ]
        return Prompt([Section(_("To begin"), steps), *does, *done_to, Section(_("Everyone"), own)])
    everyone = Section(
        _("No fight is running"), [add, ("fights", _("Fights")), party, *own, ("recap", _("Recap"))]
    )
    return Prompt([*does, *done_to, everyone])


def going_on(state: State) -> list[Offer]:
    """Give the way on through a Hunt, or else to the fights that are waiting."""
    if state.in_fight and not (state.round or state.in_scene):
        return []
    if hunts.next_scene(state):
        return [("next_scene", _("Next scene"))]
    foes = (each for each in state.characters(state.present) if is_enemy(each))
    if not state.round and any(state.can_act(each.id) for each in foes):
        return []  # Their fight is still to come.
    if state.in_fight and state.fight.hunt:
        return [("next_scene", words_for(state.game).hunt_words().last_scene)]
    others = (each for each in hunts.scenes(state, None) if each.id != state.campaign.fight)
    return [("fights", _("Next fight"))] if any(not each.ended for each in others) else []


def grid_prompt() -> Prompt:
    text = _(
        "Type a name on each row, then Tab across. Only the name is required, and every cell is "
        "saved as you leave it. When the party is done, add an enemy and roll initiative."
    )
    offers = [("leave_grid", _("Done")), ("edit", _("Whole sheet")), ("import", _("Import"))]
    return Prompt([Section(_("The party"), offers)], text)


def _power(character: Character) -> str:
    return _("Discipline") if character.side is Side.PARTY else _("Power")


def _does(state: State, selection: Sequence[int]) -> list[Section]:
    if not selection:
        return []
    first = state.character(selection[0])
    offers = [("check", _("Check")), ("deed", _power(first)), ("attack", _("Close attack"))]
    return [Section(_("{name} does").format(name=first.name), offers)]


def done_to_them(state: State, selection: Sequence[int]) -> list[Section]:
    if not selection:
        return []
    title = _("Done to {names}").format(names=slot_name(state.who(selection)))
    return [
        Section(title, [("damage", _("Damage")), ("heal", _("Heal")), ("states", _("Condition"))])
    ]


def _turn(state: State) -> tuple[Section, str]:
    """It always takes two rows, so that the buttons under it stay where they are."""
    actor, check = turns.actor(state), ("check", _("Check"))
    if actor is None:
        offers = [EMPTY, EMPTY, EMPTY, check]
        return Section(_("Nobody can act"), offers), _("Add or heal someone, or end the fight.")
    character, lines = state.character(actor), _reminders(state, actor)
    if not state.is_standing(actor):
        title = _("{names} has fallen").format(names=character.name)
        return Section(title, [("next", _("Next turn")), EMPTY, EMPTY, check]), join(lines, "\n")
    attacks = [("attack", _("Close attack")), ("shoot", _("Ranged attack"))]
    offers = [*(attacks if character.sheet else [EMPTY, EMPTY]), ("deed", _power(character))]
    offers += [check, ("delay", _("Delay"))]
    if character.sheet:
        volley = ("volley", _("All attack")) if volleys.is_of_several(state) else None
        offers.append(window_for(state.game).manoeuvre(state, actor, volley) or EMPTY)
    title = _("{names}’s turn").format(names=slot_name(state.who(turns.acting(state))))
    if fights.enemies_are_beaten(state):
        some_left = any(map(state.exit_of, state.present))
        news = _("No enemy is left fighting") if some_left else _("Every enemy is down")
        lines[:0] = [toned(news, Tone.ACCENT), _("End the fight, or carry on if more is to come.")]
    return Section(title, offers), join(lines, "\n")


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
    ]


def _declared(state: State, declared: Declaration) -> str:
    template = _("Asked for: {what}, on {names}.") if declared.targets else _("Asked for: {what}.")
    what, aimed = toned(declared.name(), Tone.ACCENT), names(state.who(declared.targets))
    return join([fill(template, what=what, names=aimed), quoted(declared.description)], " ")
