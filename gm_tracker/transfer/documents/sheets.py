"""A character's sheet, and a prepared fight, as pages to print."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import stem
from gm_tracker.storage.formats.codec import encode
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.characters import (
    ability_sections,
    standing_in_fight,
    subtitle,
    track_figures,
    whole_sheet,
)
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import WIDE_SPACE, name, slot_name
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.text.sheets import IN_A_COLUMN, USUAL_DOTS, Rating, dots
from gm_tracker.transfer.documents.document import Document, Part


def _ratings(ratings: Sequence[Rating]) -> Part:
    if not any(each.dots is not None for each in ratings):
        rows: list[list[str]] = [
            [each.name for each in ratings],
            [toned(each.text, Tone.NAME) for each in ratings],
        ]
        return Part("", table=rows if ratings else ())
    lines = (ratings[at::IN_A_COLUMN] for at in range(IN_A_COLUMN))
    dotted = [
        [cell for each in line for cell in (each.name, dots(each.dots or 0, USUAL_DOTS))]
        for line in lines
    ]
    return Part("", table=dotted, has_titles=False)


def _tracks(state: State, character: Character) -> str:
    tracks = state.game.tracks(character.sheet) if character.sheet else ()
    return join(track_figures(words_for(state.game), each) for each in tracks)


def _sections(state: State, character: Character) -> list[tuple[str, str]]:
    return [*ability_sections(state, character), *whole_sheet(state, character).sections]


def sheet_document(state: State, character: Character) -> Document:
    parts = [
        Part("", [toned(_tracks(state, character), Tone.NAME)]),
        _ratings(whole_sheet(state, character).ratings),
        *(Part(title, [text]) for title, text in _sections(state, character)),
        Part(_("Notes") if character.notes else "", notes=character.notes),
    ]
    return Document(character.name, subtitle(state, character), parts, character.portrait)


def fight_document(state: State) -> Document:
    """Of the fight on screen. Copies that are still alike stand once."""
    alike: dict[object, list[Character]] = {}
    for slot in state.order.slots:
        for each in state.characters(slot):
            if each.side is not Side.PARTY:
                same = replace(each, id=0, name=stem(each.name), alias=stem(each.alias))
                place = replace(state.place(each.id), character=0)
                alike.setdefault((encode((same, place)), slot if len(slot) > 1 else ()), []).append(
                    each
                )
    party = [each.who for each in state.characters(state.present) if each.side is Side.PARTY]
    with_party = fill(_("The party: {names}"), names=join(map(name, party), ", ")) if party else ""
    parts = [Part("", [with_party], notes=state.fight.notes)]
    for everyone in alike.values():
        first = everyone[0]
        about = [
            subtitle(state, first),
            *standing_in_fight(state, first),
            _tracks(state, first),
        ]
        lines = (
            join([toned(title, Tone.DIM), text], WIDE_SPACE)
            for title, text in _sections(state, first)
        )
        parts += [
            Part(
                slot_name([each.who for each in everyone]), [join(about)], portrait=first.portrait
            ),
            _ratings(whole_sheet(state, first).ratings),
            Part("", [join(lines, "\n")], notes=first.notes),
        ]
    return Document(fight_name(state.fight.name), state.campaign.name, parts)
