"""Running a command on a state, and storing it with all that it takes to run it again."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, Generic, TypeVar

from msgspec import Raw, json
from msgspec.structs import replace

from gm_tracker.core.fight import concealing, conditions, fights
from gm_tracker.core.fight.public_names import keep_public_names
from gm_tracker.core.fight.secrets import is_unseen
from gm_tracker.core.fight.true_names import keep_former_names
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Passing
from gm_tracker.core.state import Draft, State, rehearse
from gm_tracker.core.value import Value
from gm_tracker.games.registry import PACKAGES
from gm_tracker.play.commands import campaign, cast, edits, hunts, rolls, turns
from gm_tracker.play.commands import fights as fight_commands
from gm_tracker.play.commands.base import Command, commands_in
from gm_tracker.play.flows.asker import Inputs, Progress, run
from gm_tracker.play.questions.keys import Key
from gm_tracker.storage.formats.codec import Codec

C = TypeVar("C", bound=Command, covariant=True)


class Aside(Value, frozen=True, omit_defaults=True):
    """Prepare works on a fight while another stays on screen."""

    fight: int | None
    """With None, it works on the party."""
    needs_fight: bool = False
    """Whether to make one if there is none."""


class Played(Value, Generic[C], frozen=True, omit_defaults=True):
    """This is what a step stores of its command."""

    command: C
    answers: dict[str, Raw] = {}
    """Each stays JSON until its key, which has its type, asks for it."""
    aside: Aside | None = None
    ids: dict[str, list[int]] = {}
    passing: Passing | None = None
    is_secret: bool = False


class Run:
    """A command on a state, as far as its answers take it."""

    def __init__(self, state: State, played: Played[Command], progress: Progress) -> None:
        self.state, self.played, self.progress = state, played, progress

    @property
    def is_done(self) -> bool:
        return self.progress.result is not None

    @property
    def is_ready(self) -> bool:
        """Say whether it is done, and refuse now if the rules would refuse its step."""
        return self.is_done and self.draft is not None

    @cached_property
    def draft(self) -> Draft:
        """Once it is done, this is its step. The rules may still refuse it here."""
        return rehearse(self.state, self._apply)

    @cached_property
    def events(self) -> list[Event]:
        return [*self.draft.logged, *self.draft.changes()]

    def _apply(self, draft: Draft) -> None:
        draft.spare_ids = {kind: list(ids) for kind, ids in self.played.ids.items()}
        draft.passing = self.played.passing
        for learn in self.progress.learnt:
            learn(draft)
        draft.logged.clear()  # The step is known by its first event.
        if aside := self.played.aside:
            fight_commands.check_fight(draft, aside.fight)
            fights.work_aside(draft, aside.fight, self.progress.result, aside.needs_fight)
        else:
            self.progress.result(draft)
        conditions.end_unpartnered(draft)
        if self._is_secret:
            concealing.conceal_own(draft)
        keep_former_names(draft)
        keep_public_names(draft, self._is_secret)

    @cached_property
    def has_unseen(self) -> bool:
        """Say whether players know nothing of someone in it."""
        return any(is_unseen(self.state, each) for each in self.progress.involved)

    @property
    def _is_secret(self) -> bool:
        return self.played.is_secret or self.progress.is_secret or self.has_unseen

    def stored(self) -> Raw:
        """What it had stored before stays, in case a later correction needs that again."""
        played, draft = self.played, self.draft
        new = {str(key): Raw(json.encode(each)) for key, each in self.progress.answers.items()}
        ids = {kind: [*given, *draft.spare_ids.get(kind, ())] for kind, given in draft.ids.items()}
        whole = replace(
            played,
            answers=played.answers | new,
            ids=played.ids | ids,
            passing=played.passing or draft.passed,
            is_secret=self._is_secret,
        )
        return Raw(json.encode(whole))


def run_command(state: State, played: Played[Command], inputs: Inputs) -> Run:
    """Keys, clicks, phones, imports and replays all come through here."""
    stored = _StoredAnswers(_codec(state.game), played.answers)
    return Run(state, played, run(played.command.play, state, replace(inputs, stored=stored)))


class _StoredAnswers(Mapping[Key[Any], Any]):
    def __init__(self, codec: Codec, answers: Mapping[str, Raw]) -> None:
        self._codec, self._answers = codec, answers

    def __getitem__(self, key: Key[Any]) -> Any:
        answer = self._answers[key]
        return self._codec.decoder(key.kind).decode(answer)

    def __contains__(self, key: object) -> bool:
        return key in self._answers

    def __iter__(self) -> Iterator[Key[Any]]:
        return (Key(name, object) for name in self._answers)

    def __len__(self) -> int:
        return len(self._answers)


_codec = cache(Codec)


def commands_of(game: Game) -> list[type[Command]]:
    shared = (campaign, cast, edits, fight_commands, hunts, rolls, turns)
    return commands_in(*shared, PACKAGES[game.id].commands)


@cache
def _reader(game: Game) -> json.Decoder[Played[Command]]:
    any_command = reduce(or_, commands_of(game))
    return _codec(game).decoder(Played[any_command])  # type: ignore[valid-type]


def read_command(game: Game, stored: Raw) -> Played[Command]:
    return _reader(game).decode(stored)
