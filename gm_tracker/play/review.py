"""What a replay has changed, in words, for the GM to read before it is applied."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gm_tracker.core.changes import added_up
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Changed, Event, Found, Roll, Standing
from gm_tracker.core.records import Character, Who
from gm_tracker.play.replay import Outcome, Replay
from gm_tracker.text.descriptions import narration_of
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.highlights import quoted_briefly
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import at_most, names, slot_name
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, fill, join, toned

_MOST_STEPS, _MOST_EFFECTS = 100, 6


class Review:
    def __init__(self, replay: Replay) -> None:
        self._replay, self._words = replay, words_for(replay.now.state.game)
        first, *self._later = zip(replay.was.outcomes, replay.now.outcomes, strict=True)
        said = (self._becomes(*first), self._gives(*first, only=Found), _described(*first))
        self.chosen = join(said, " ")
        """This says how the corrected step now reads, and what becomes of its clue."""
        self.later = [*at_most(list(self._steps()), _MOST_STEPS), *self._turns(), *self._secrets()]
        """These say what else has changed."""

    def _headline(self, outcome: Outcome) -> str:
        told = next(each for each in outcome.events if not isinstance(each, Roll))
        return tell(self._words, told).headline

    def _becomes(self, was: Outcome, now: Outcome) -> str:
        if not now.events:
            return ""
        if not was.events:
            return fill(_("“{step}” happens after all."), step=self._headline(now))
        before, after = self._headline(was), self._headline(now)
        template = _("“{before}” becomes “{after}”.")
        return "" if before == after else fill(template, before=before, after=after)

    def _steps(self) -> Iterator[str]:
        reworked = 0
        for was, now in self._later:
            if now.events == was.events and not _spare_dice(was, now):
                continue
            if line := self._dropped(was, now) or self._changed(was, now):
                yield line
            else:
                reworked += 1
        if reworked:
            template = ngettext(
                "{count} later step has other figures, and the same outcome.",
                "{count} later steps have other figures, and the same outcome.",
                reworked,
            )
            yield toned(template.format(count=reworked), Tone.DIM)

    def _dropped(self, was: Outcome, now: Outcome) -> str:
        if now.step.standing is not Standing.DROPPED or now.refusal is None:
            return ""
        template = _("“{step}” is dropped. {why}")
        if now.refusal.reason is Fault.NO_EFFECT:
            template = _("The later step “{step}” is no longer needed.")
        return toned(
            fill(template, step=self._headline(was), why=explain(now.refusal)), Tone.ACCENT
        )

    def _changed(self, was: Outcome, now: Outcome) -> str:
        said = [self._becomes(was, now) or self._gives(was, now)]
        if spare := _spare_dice(was, now):
            template = _("“{step}” no longer uses {count} of the dice that were thrown.")
            said.append(fill(template, step=self._headline(now), count=spare))
        return join(said, " ")

    def _gives(self, was: Outcome, now: Outcome, only: type[Event] = Event) -> str:
        old, new = self._effects(was, only), self._effects(now, only)
        come = [text for effect, text in new.items() if effect not in old]
        gone = [text for effect, text in old.items() if effect not in new]
        if not (come or gone):
            return ""
        template = _("“{step}” now gives: {effects}.")
        if not come:
            template = _("“{step}” no longer gives: {effects}.")
        effects = join(at_most(come or gone, _MOST_EFFECTS))
        template = template.removesuffix(".") if effects.endswith(".") else template
        return fill(template, step=self._headline(now if now.events else was), effects=effects)

    def _effects(self, outcome: Outcome, only: type[Event]) -> dict[object, str]:
        """Give each in words, under what makes it the same. A loss of 2 is that from any height."""
        events = [each for each in outcome.events if not isinstance(each, Roll)][1:]
        net = (each for each in added_up(events) if isinstance(each, only))
        told = ((each, tell(self._words, each).headline) for each in net)
        return {_amounts(each) if isinstance(each, Changed) else text: text for each, text in told}

    def _secrets(self) -> Iterator[str]:
        state = self._replay.now.state
        hidden = {member for was, now in self._later for member in now.hidden - was.hidden}
        if still_there := [each for each in sorted(hidden) if state.find(Character, each)]:
            template = _("Hidden for longer, so players no longer read of them: {names}.")
            yield toned(template.format(names=names(state.who(still_there))), Tone.ACCENT)

    def _turns(self) -> Iterator[str]:
        was, now = self._replay.was, self._replay.now
        known = _missed(was.outcomes)
        if missed := [each[1] for each in _missed(now.outcomes) if each not in known]:
            template = _("Could have taken a turn, and had none: {names}.")
            yield toned(template.format(names=names(list(dict.fromkeys(missed)))), Tone.ACCENT)
        if any(_is_reordered(*each) for each in zip(was.outcomes, now.outcomes, strict=True)):
            said = _("Turns now come in another order. Each step stays where it was played.")
            yield toned(said, Tone.ACCENT)
        if (acting := turns.acting(now.state)) and acting != turns.acting(was.state):
            template = _("The turn is now that of {names}.")
            yield toned(template.format(names=slot_name(now.state.who(acting))), Tone.ACCENT)


def _described(was: Outcome, now: Outcome) -> str:
    words = narration_of(now.events)
    if not now.events or words == narration_of(was.events):
        return ""
    template = _("It is now described as {words}.") if words else _("It loses its description.")
    return fill(template, words=quoted_briefly(words))


def _spare_dice(was: Outcome, now: Outcome) -> int:
    return (Counter(was.used_dice) - Counter(now.used_dice)).total()


def _amounts(changed: Changed) -> object:
    return changed.who.id, tuple(
        (each.field, each.item, each.after - each.before)
        if type(each.before) is type(each.after) is int
        else (each.field, each.item, str(each.after))
        for each in changed.changes
    )


def _missed(outcomes: Sequence[Outcome]) -> list[tuple[int, Who]]:
    """Give each with the step that passed them over."""
    return [(at, who) for at, each in enumerate(outcomes) for who in each.missed]


def _is_reordered(was: Outcome, now: Outcome) -> bool:
    return was.order != now.order and sorted(was.order) == sorted(now.order)
