"""Small pieces that many sentences share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gm_tracker.core.dice.throws import Faces, Source
from gm_tracker.core.errors import Reason, Refusal
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.records import Exit, Side, Who
from gm_tracker.core.typed.names import numbered, stem
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.rich import Rich, Run, Tone, fill, join, toned

_LONGEST_KIND = 10
MOST_NAMES = 6
_LONGEST_QUOTE = 40
WIDE_SPACE = "\u00a0\u00a0 "


class Told(NamedTuple):
    """An event in words."""

    headline: str
    detail: str = ""
    quiet: bool = False
    """Routine, such as a turn passing, and shown small."""
    brief: str = ""
    """This says it in a few words that do not repeat its step's headline, such as a roll's dice."""


def name(who: Who) -> Rich:
    return toned(who.name, Tone.NAME)


def names(everyone: Sequence[Who]) -> Rich:
    if len(everyone) <= MOST_NAMES:
        return join(map(name, everyone), ", ")
    shown, others = everyone[: MOST_NAMES - 2], len(everyone) - MOST_NAMES + 2
    template = ngettext("{names} and {count} other", "{names} and {count} others", others)
    return fill(template, names=names(shown), count=others)


def aimed(actor: Who | None, targets: Sequence[Who]) -> Rich:
    """Label a line of dice. A long name is cut before its number, which tells the lines apart."""

    def brief(who: Who) -> Who:
        kind, number = numbered(who.name)
        is_long = number and len(kind) > _LONGEST_KIND
        return Who(who.id, f"{kind[: _LONGEST_KIND - 4].rstrip()}… {number}") if is_long else who

    return join([name(brief(actor)) if actor else "", str(names(list(map(brief, targets))))], " → ")


def slot_name(everyone: Sequence[Who]) -> str:
    """`Cultist ×6` for a group of one kind."""
    stems = {stem(who.name) for who in everyone}
    if len(everyone) > 1 and len(stems) == 1:
        return f"{stems.pop()} ×{len(everyone)}"
    return str(names(everyone))


def exit_name(exit: Exit) -> str:
    return {Exit.FLED: _("Fled"), Exit.SURRENDERED: _("Surrendered")}[exit]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plus(number: int) -> str:
    """` + 3` in a sum, and nothing for 0."""
    return f" {'+' if number > 0 else '−'} {abs(number)}" if number else ""


def faces(shown: Faces | Iterable[int]) -> str:
    return " ".join(map(str, shown))


def dice(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def extra_dice(count: int) -> list[str]:
    """The GM's own change to a throw, if there is one."""
    template = ngettext("GM’s change {count} die", "GM’s change {count} dice", abs(count))
    return [template.format(count=signed(count))] if count else []


def source(origin: Source) -> Rich:
    words = {
        Source.TYPED: _("typed"),
        Source.THROWN: _("thrown"),
        Source.MIXED: _("typed and thrown"),
        Source.PHONE: _("from a phone"),
        Source.PHONE_THROWN: _("thrown for a phone"),
        Source.PHONE_MIXED: _("from a phone, partly thrown"),
        Source.CALLED: _("called"),
        Source.AUTOMATIC: _("automatic"),
    }
    return toned(words[origin], Tone.DIM)


def side(which: Side) -> str:
    return {
        Side.PARTY: _("Party"),
        Side.ALLY: _("Ally"),
        Side.ENEMY: _("Enemy"),
        Side.NEUTRAL: _("Neutral"),
    }[which]


def value(shown: object) -> str:
    if isinstance(shown, bool):
        return _("yes") if shown else _("no")
    return "–" if shown is None or shown == "" else str(shown)


def shift(label: str, before: object, after: object, more_is_worse: bool = False) -> Rich:
    """`Vitality 12 → 10`, with a fall or a rise shown as such."""
    if before is None or after is None:
        template = _("{label} removed") if after is None else _("{label} set to {after}")
        return fill(template, label=label, after=value(after))
    new: str = value(after)
    if type(before) is int and type(after) is int:
        new = toned(after, Tone.BAD if (after < before) != more_is_worse else Tone.GOOD)
    return fill(_("{label} {before} → {after}"), label=label, before=value(before), after=new)


def figures(pairs: Iterable[tuple[str, object]]) -> Rich:
    """`Dexterity 4  Strength 5`, each pair kept on one line. Unknown values are left out."""
    runs: list[Run] = []
    for label, figure in pairs:
        if figure is not None:
            before = WIDE_SPACE * bool(runs) + f"{label} ".lstrip().replace(" ", "\u00a0")
            runs += Run(before), Run(str(figure).replace(" ", "\u00a0"), Tone.NAME)
    return Rich(runs)


def setting_shift(setting: str, before: object, after: object) -> Rich:
    return shift(quoted(setting), before, after)


def quoted(text: str) -> str:
    return _("“{text}”").format(text=text) if text else ""


def labelled(label: str, what: str) -> str:
    """`label: what`, spaced as the language has it. Either may be missing."""
    return fill(_("{name}: {what}"), name=label, what=what) if label and what else label or what


def hits_and_misses(attacker: Who, targets: Sequence[Who], hit: Sequence[Who]) -> Rich:
    missed = [who for who in targets if who not in hit]
    if hit and missed:
        template = _("{name} hits {hit} and misses {missed}")
    else:
        template = _("{name} hits {hit}") if hit else _("{name} misses {missed}")
    return fill(template, name=name(attacker), hit=names(hit), missed=names(missed))


def deed_template(deed: Deed, failure: str) -> str:
    """The log and the recap each word a `failure` in their own way."""
    if deed.succeeded is False:
        return failure
    if deed.reached:
        return _("{name} uses {what} on {targets}")
    return {
        DeedKind.DISCIPLINE: _("{name} uses {what}"),
        DeedKind.SERVITOR: _("{name} evokes {what}"),
        DeedKind.OTHER: _("{name}: {what}"),
    }[deed.sort]


def worded(
    refusal: Refusal, sentences: Mapping[Reason, str], terms: Mapping[type, Callable[[Any], str]]
) -> str:
    """The refusal's sentence. `terms` word details of their types."""
    details = {key: terms.get(type(detail), str)(detail) for key, detail in refusal.details.items()}
    for typed in {"text", "face"} & details.keys():
        text = " ".join(details[typed].split())
        details[typed] = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return _(sentences[refusal.reason]).format(**details)


def at_most(lines: Sequence[str], most: int) -> list[str]:
    """The last line counts those that are left out."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], _("…and {count} more").format(count=len(lines) - most + 1)]


def still_waiting(senders: Sequence[Who]) -> str:
    """Tell the GM of requests that cannot be taken up just yet."""
    if not senders:
        return ""
    template = ngettext(
        "A request from {names} is waiting.", "Requests from {names} are waiting.", len(senders)
    )
    return toned(fill(template, names=names(senders)), Tone.ACCENT)
