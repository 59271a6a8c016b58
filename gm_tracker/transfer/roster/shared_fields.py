"""The columns that every game's rosters have."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters.abilities import check_condition, check_powers
from gm_tracker.core.characters.arrivals import Arrival
from gm_tracker.core.characters.counters import COUNTER
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.powers import DeedKind, Power
from gm_tracker.core.records import Character, Side
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.typed.numbers import read_ratings
from gm_tracker.text import phrases
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.formats import Field, Holds, roster_for
from gm_tracker.transfer.roster.row import Row
from gm_tracker.transfer.roster.values import Listed

NAME = Field(
    "name",
    N_("Name"),
    "Nom|Character|Character name|Personnage|Nom du personnage|"
    "Creature|Créature|NPC|PNJ|PJ|Combatant|Combattant",
    Holds.WORDS,
)
OTHERS = [
    *(
        Field(*each, holds=Holds.WORDS)
        for each in (
            (
                "player",
                N_("Player"),
                "Joueur|Joueuse|Joueur/Joueuse|Player name|Played by|Nom du joueur",
            ),
            ("alias", N_("Alias"), ""),
            ("side", N_("Side"), "Camp"),
            ("tags", N_("Tags"), "Tag|Étiquettes|Mots-clés"),
            ("recurring", N_("Recurring"), "Récurrent"),
            ("absent", N_("Absent"), ""),
            ("hazard", N_("Hazard"), "Danger"),
            ("conditions", N_("Conditions"), ""),
        )
    ),
    Field("counters", N_("Counters"), "Compteurs", Holds.RATINGS),
    Field(
        "notes",
        N_("Notes"),
        "Note|Comment|Comments|Commentaire|Commentaires|Remarques|Remarque",
        Holds.LINES,
    ),
]
_SIDES = values.spellings(
    {
        Side.PARTY: "Party|Player|PC|Groupe|Équipe|Joueur|PJ|Coterie",
        Side.ALLY: "Ally|Allies|Friend|Allié|Alliée|Ami",
        Side.NEUTRAL: "Neutral|Bystander|Neutre|Badaud",
        Side.ENEMY: "Enemy|Enemies|Foe|Ennemi|Ennemie|Adversaire",
    }
)
_TOTALS = {
    "total",
    "totals",
    "totaux",
    "sum",
    "somme",
    "average",
    "moyenne",
    "grandtotal",
    "subtotal",
}
_TAGS: Listed[tuple[str, ...]] = Listed(tuple[str, ...], ", ".join, values.pieces)
_COUNTERS: Listed[dict[str, int]] = Listed(
    dict[str, int], values.ratings_text, partial(read_ratings, bounds=COUNTER)
)


def _conditions(game: Game) -> Listed[tuple[Condition, ...]]:
    def read(text: str) -> tuple[Condition, ...]:
        names = map(clean_name, values.pieces(text))
        return tuple(
            Condition(name.lower(), True) if name.lower() in game.conditions else Condition(name)
            for name in names
        )

    return Listed(
        tuple[Condition, ...], lambda all_: ", ".join(each.name for each in all_), read, game
    )


def _powers(game: Game) -> Listed[tuple[Power, ...]]:
    """These are a hazard's. Each game reads those of a sheet."""
    return values.listed_powers(game, DeedKind.OTHER)


def read_arrival(row: Row, game: Game, unsided: Side) -> Arrival:
    """`unsided` is for a row that nothing marks as a player's or an enemy's."""
    name, notes, player = row.text("name"), row.text("notes"), row.text("player")
    try:
        name = clean_name(name)
        if not values.word_key(name) and len(row.cells) == 1:
            raise Refusal(ImportFault.NOT_A_NAME, text=name)
        if values.word_key(name) in _TOTALS and not row.has("side"):
            raise Refusal(ImportFault.LOOKS_LIKE_A_TOTAL, text=name)
    except Refusal as refusal:
        row.faults["name"] = refusal
    columns = roster_for(game)
    sheet = None if row.read("hazard", values.flag) else columns.read_sheet(row)
    side = row.read("side", partial(values.one_of, known=_SIDES, names=phrases.side))
    is_player = columns.is_player(sheet) if sheet else None if row.faults else False
    if side is None:
        is_marked = row.has("player") if is_player is None else is_player
        side = Side.PARTY if is_marked else unsided if is_player is None else Side.ENEMY
    elif side is Side.PARTY and is_player is False:
        row.faults["side"] = Refusal(ImportFault.NOT_FOR_THE_PARTY)
    character = Character(
        name=name,
        side=side,
        sheet=sheet,
        player=player,
        alias=row.text("alias"),
        notes=notes,
        tags=row.listed("tags", _TAGS) or (),
        absent=bool(row.read("absent", values.flag)) and side is Side.PARTY,
        conditions=tuple(
            replace(each, expiry=each.expiry and UNTIL_FIGHT_ENDS)
            for each in row.listed("conditions", _conditions(game)) or ()
        ),
        counters=row.listed("counters", _COUNTERS) or {},
        powers=row.listed("powers", _powers(game)) or () if row.read("hazard", values.flag) else (),
    )
    try:
        check_powers(game, None, character.powers)
    except Refusal as refusal:
        row.faults["powers"] = refusal
    try:
        for condition in character.conditions:
            check_condition(game, sheet, condition)
    except Refusal as refusal:
        row.faults["conditions"] = refusal
    return Arrival(character, bool(row.read("recurring", values.flag)) or side is Side.PARTY)


def write_arrival(arrival: Arrival, game: Game) -> dict[str, str]:
    character = arrival.character
    cells = {
        "name": character.name,
        "player": character.player,
        "alias": character.alias,
        "side": phrases.side(character.side),
        "tags": _TAGS.write(character.tags),
        "recurring": values.yes(arrival.is_regular and character.side is not Side.PARTY),
        "absent": values.yes(character.absent),
        "hazard": values.yes(character.sheet is None),
        "conditions": _conditions(game).write(character.conditions),
        "counters": _COUNTERS.write(character.counters),
        "notes": character.notes,
        "powers": _powers(game).write(character.powers),
        **(roster_for(game).write_sheet(character.sheet) if character.sheet else {}),
    }
    return {key: text for key, text in cells.items() if text}
