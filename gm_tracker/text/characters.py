"""A character as it stands, in words: what it is, what it bears, and what it can do."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.characters.abilities import powers_of
from gm_tracker.core.conditions import Condition, Moment
from gm_tracker.core.fight.conditions import rounds_left
from gm_tracker.core.fight.public_names import known_as
from gm_tracker.core.game import Game, Track
from gm_tracker.core.records import Character, Hiding, Side
from gm_tracker.core.state import State
from gm_tracker.text import phrases
from gm_tracker.text.effects import condition_name, what_it_does
from gm_tracker.text.games import GameWords, kind_of, words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import summary
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.text.sheets import Rating, SheetParts


def condition_text(state: State, condition: Condition) -> str:
    name = condition_name(words_for(state.game), condition)
    until = condition.expiry
    left = rounds_left(state, until) if until and not until.is_end_of_round else None
    return name if left is None else f"{name} · {left}"


def _borne(state: State, condition: Condition) -> str:
    until, text = condition.expiry, condition_text(state, condition)
    if does := what_it_does(words_for(state.game), condition):
        # A condition is often named for the attack that it grants.
        text = does if does.startswith(f"{text} (") else f"{text} ({does})"
    if condition.is_for_one_roll:
        return _("{condition} for the next roll").format(condition=text)
    if until and until.is_end_of_round:
        return _("{condition} until the round ends").format(condition=text)
    if until is None or until.round is not None or until.who not in state.present:
        return text
    assert until.who is not None
    template = _("{condition} until the turn of {name} ends")
    if until.moment is Moment.START:
        template = _("{condition} until the turn of {name} starts")
    elif until.not_before > state.round:
        template = _("{condition} until the next turn of {name} ends")
    return template.format(condition=text, name=state.character(until.who).name)


def subtitle(state: State, character: Character) -> str:
    words, sheet = words_for(state.game), character.sheet
    borne = state.conditions(character.id) if state.is_present(character.id) else ()
    called = known_as(state, character)
    return join(
        [
            kind_of(state.game, character),
            character.player,
            *(words.open_states(sheet, state.campaign.settings, borne) if sheet else ()),
            called and _("known to players as “{alias}”").format(alias=called),
        ]
    )


def track_figures(words: GameWords, track: Track) -> str:
    return f"{words.track_name(track.name)} {track.current}/{track.full}"


def whole_sheet(state: State, character: Character) -> SheetParts:
    """The game's parts, after the conditions. A creature bears no condition."""
    sheet, words = character.sheet, words_for(state.game)
    parts = words.sheet_parts(sheet, state.campaign.settings) if sheet else SheetParts()
    conditions = state.conditions(character.id) if state.find(Character, character.id) else ()
    borne = [toned(_borne(state, each), Tone.ACCENT) for each in conditions]
    borne += [toned(f"{name} {n}", Tone.NAME) for name, n in character.counters.items()]
    sections = [(_("State"), join(borne)), *parts.sections]
    return replace(parts, sections=[(title, text) for title, text in sections if text])


def ratings_now(state: State, character: Character, ratings: Sequence[Rating]) -> list[Rating]:
    """One that effects have changed gets a star, as in the list."""

    def now(rating: Rating) -> Rating:
        figure = words_for(state.game).rating_now(state, character, rating.key)
        if not (figure and figure.change):
            return rating
        text = f"{figure.value}{rating.text.lstrip('0123456789')}*"
        dots = None if rating.dots is None else figure.value
        return replace(rating, text=text, dots=dots, is_changed=True)

    has_effects = state.find(Character, character.id) and state.conditions(character.id)
    return [now(each) if has_effects else each for each in ratings]


def ability_sections(state: State, character: Character) -> list[tuple[str, str]]:
    """A line for each attack and each power, with all that it does."""
    game, words, sheet = state.game, words_for(state.game), character.sheet
    lines = {
        _("Attacks"): map(words.attack_text, game.attacks(sheet) if sheet else ()),
        _("Powers"): (
            join([toned(each.name, Tone.NAME), summary(words, each), each.note])
            for each in powers_of(game, character)
        ),
    }
    return [(title, text) for title, each in lines.items() if (text := join(each, "\n"))]


def hiding_name(hiding: Hiding) -> str:
    return _("Hidden") if hiding is Hiding.ALWAYS else _("Hidden for now")


def standing_in_fight(state: State, character: Character) -> list[str]:
    """How the GM has placed it in the fight on screen."""
    hiding, slot = state.place(character.id).hiding, state.order.slot_of(character.id)
    group = _("Group of {count}").format(count=len(slot))
    return [
        *([hiding_name(hiding)] if hiding else []),
        *([group] if len(slot) > 1 else []),
        *([] if character.side is Side.ENEMY else [phrases.side(character.side)]),
        *(condition_text(state, each) for each in state.conditions(character.id)),
    ]


def first_notes(game: Game) -> str:
    """Give those that a new player's character starts with."""
    return "\n\n".join(f"### {each}" for each in words_for(game).hunt_words().headings)
