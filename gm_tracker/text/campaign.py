"""Fights, their summaries and the library, in words."""

from collections.abc import Sequence

from gm_tracker.core.fight.hunts import hunt_of
from gm_tracker.core.log import events as e
from gm_tracker.core.log.events import FightChange, PictureChange
from gm_tracker.core.records import Fight, Order, Tally, Turn
from gm_tracker.core.state import State
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, ngettext, pgettext
from gm_tracker.text.phrases import Told, exit_name, names, quoted
from gm_tracker.text.rich import Tone, fill, join, toned


def fight_name(name: str) -> str:
    return name or _("Unnamed fight")


def summary_table(words: GameWords, summary: Sequence[Tally]) -> list[tuple[str, ...]]:
    """Its titles, then a row for each combatant."""
    titles = (_("Name"), _("Damage dealt"), _("Damage taken"), words.spent_title(), _("Fate"))
    rows = [
        (
            each.who.name,
            str(each.dealt),
            str(each.taken),
            str(each.spent),
            _fate(words, each),
        )
        for each in summary
    ]
    return [titles, *rows]


def _fate(words: GameWords, tally: Tally) -> str:
    if tally.fell:
        return words.status(tally.status) if tally.status else _("Down")
    return exit_name(tally.exit) if tally.exit else ""


def ending(rounds: int, is_scene: bool) -> str:
    if is_scene:
        return _("The scene ends")
    template = ngettext(
        "The fight ends after {count} round", "The fight ends after {count} rounds", rounds
    )
    return template.format(count=rounds)


def of_the_campaign(words: GameWords, event: e.Event) -> Told | None:
    match event:
        case e.FightEnded(rounds, summary, was_scene):
            fallen = [each.who for each in summary if each.fell]
            detail = (
                fill(ngettext("{names} fell", "{names} fell", len(fallen)), names=names(fallen))
                if fallen
                else ""
            )
            return Told(toned(ending(rounds, was_scene), Tone.ACCENT), detail)
        case e.FightChanged(name, change):
            template = {
                FightChange.PREPARED: _("The GM prepares {fight}"),
                FightChange.SHOWN: _("Over to {fight}"),
                FightChange.PAUSED: _("{fight} is set aside"),
                FightChange.RENAMED: _("It is now called {fight}"),
                FightChange.MOVED: _("The GM moves {fight}"),
                FightChange.NOTED: _("The GM changes the notes of {fight}"),
                FightChange.DELETED: _("The GM deletes {fight}"),
            }[change]
            return Told(fill(template, fight=toned(fight_name(name), Tone.NAME)))
        case e.Found(clue, is_found):
            template = _("Found: {clue}") if is_found else _("Not found after all: {clue}")
            return Told(fill(template, clue=toned(clue, Tone.GOOD if is_found else Tone.DIM)))
        case e.PictureChanged(caption, shown):
            template = {
                PictureChange.KEPT: _("The GM keeps a picture: {caption}"),
                PictureChange.SHOWN: _("The players are shown a picture: {caption}"),
                PictureChange.TAKEN_AWAY: _("The picture is taken away: {caption}"),
                PictureChange.DELETED: _("The GM deletes a picture: {caption}"),
            }[shown]
            return Told(fill(template, caption=caption))
        case e.EveningEnded():
            return Told(toned(_("The evening ends"), Tone.ACCENT))
        case e.Described(text):
            return Told(quoted(text))
        case e.Consulted(guests):
            return Told(
                fill(_("From the library: {names}"), names=names([each.who for each in guests])),
                quiet=True,
            )
        case e.Recurs(who, recurs):
            template = (
                _("{names}: kept between fights")
                if recurs
                else _("{names}: no longer kept between fights")
            )
            return Told(fill(template, names=names(who)))
        case e.Shelved(saved, kept):
            template = (
                _("Saved to the library: {names}")
                if kept
                else _("Deleted from the library: {names}")
            )
            return Told(
                fill(template, names=join((toned(each, Tone.NAME) for each in saved), ", "))
            )
        case e.Imported(regulars, creatures, updated):
            count = regulars + creatures
            headline = ngettext(
                "{count} character is imported", "{count} characters are imported", count
            )
            detail = _("Party: {party}. Library: {library}. Updated: {updated}.")
            return Told(
                headline.format(count=count),
                detail.format(party=regulars, library=creatures, updated=updated),
            )
    return None


def cast_size(state: State, fight: Fight) -> int:
    return len(state.get(Order, fight.id).members)


def fight_progress(state: State, fight: Fight) -> str:
    number, count = state.get(Turn, fight.id).round, cast_size(state, fight)
    if fight.is_scene:
        return _("a scene, ended") if fight.ended else _("a scene")
    if fight.ended:
        template = ngettext("ended after {count} round", "ended after {count} rounds", number)
        return template.format(count=number)
    if number:
        return _("in round {number}").format(number=number)
    template = ngettext(
        "prepared, with {count} combatant", "prepared, with {count} combatants", count
    )
    return template.format(count=count)


def fight_stage(state: State, fight: Fight) -> str:
    """The same in a word."""
    if fight.ended:
        return pgettext("fight", "ended")
    if number := state.get(Turn, fight.id).round:
        return _("round {number}").format(number=number)
    return _("scene") if fight.is_scene else pgettext("fight", "ready")


def place_in_hunt(state: State, fight: Fight) -> str:
    if (hunt := hunt_of(state, fight.id)) is None:
        return ""
    template, at = _("{hunt} · scene {number} of {count}"), hunt.scenes.index(fight.id)
    return template.format(hunt=hunt.name, number=at + 1, count=len(hunt.scenes))


def notes_advice(words: GameWords) -> str:
    return _(
        "Write what you will read aloud. A line such as “- [ ] The door is warm ({check})” is a "
        "clue to tick, with its check."
    ).format(check=words.hunt_words().check)


def title_of(state: State, fight: int | None) -> str:
    if fight is None:
        return _("Between fights")
    known = state.find(Fight, fight)
    return fight_name(known.name) if known else _("A deleted fight")
