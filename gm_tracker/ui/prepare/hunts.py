"""The section of one Hunt, where its scenes are put in order."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import hunts
from gm_tracker.core.plans import Plan, ScenePlan
from gm_tracker.core.records import Fight, Hunt
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.hunts import DeleteHunt, DescribeHunt, PlaceScene, Prepare
from gm_tracker.play.commands.patches import patch_between
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dock.asking import ask_form, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.fight_list import Fights
from gm_tracker.ui.prepare.fights import add_name_and_notes, describe_fight, open_new_fight
from gm_tracker.ui.prepare.section import Act, Desk, RecapOf
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.markdown import gist


def open_new_hunt(context: CommandContext) -> None:
    words = context.words.hunt_words()

    def fill(form: Form) -> Callable[[], Command]:
        add_name_and_notes(form, context.state, Hunt(0, ""))
        for at, part in enumerate(words.parts):
            form.tick(f"part {at}", part, True)
            form.end_row()

        def read() -> Command:
            wanted = (each for at, each in enumerate(words.parts) if form.ticked(f"part {at}"))
            scenes = tuple(ScenePlan(each, title=each) for each in wanted)
            return Prepare(Plan(scenes, form.text("name"), form.text("notes"), form.text("title")))

        return read

    def flow(ask: Asker) -> Command:
        ask.set_title(words.new)
        return ask_form(ask, "hunt", fill)

    open_dialog(context, flow)


class Scenes(Fights):
    has_title = True

    def __init__(self, desk: Desk, hunt: int) -> None:
        super().__init__(desk)
        self._id = hunt

    @property
    def hunt(self) -> Hunt:
        return self.context.state.get(Hunt, self._id)

    def title(self) -> str:
        return self.hunt.name

    def note(self) -> str:
        return toned(gist(self.hunt.notes), Tone.DIM)

    def items(self) -> list[Fight]:
        return hunts.scenes(self.context.state, self.hunt)

    def when_empty(self) -> str:
        return _("It has no scene yet. Choose New.")

    def acts(self) -> list[Act]:
        recap = partial(self.desk.go_to, RecapOf(self._id))
        return [
            Act(_("New"), self._create, "create", button="plain"),
            Act(pgettext("move", "Up"), partial(self._move, -1), "up", button="plain"),
            Act(pgettext("move", "Down"), partial(self._move, 2), "down", button="plain"),
            Act(_("Notes"), self._describe_scene, "rename_fight", button="plain"),
            Act(_("General notes"), self._describe, key="N", button="plain"),
            Act(_("Recap"), recap, "recap", button="plain"),
            *self.scene_acts(),
            Act(
                _("Delete {name}, but keep its scenes").format(name=self.hunt.name),
                partial(self.context.session.perform, DeleteHunt(self._id)),
                "delete_fight",
            ),
        ]

    def _create(self) -> None:
        """It follows the selected one."""
        after = next((each.id for each in self.desk.chosen()), None)
        open_new_fight(self.context, self._id, hunts.following(self.hunt, after))

    def _move(self, places: int) -> None:
        """It goes ahead of the scene that is that many places on."""
        scene, hunt = self.several()[0].id, self.hunt
        if scene == hunt.scenes[0 if places < 0 else -1]:
            raise Refusal(Fault.NO_EFFECT)
        before = hunts.following(hunt, scene, places)
        self.context.session.perform(PlaceScene(scene, hunt.id, before))

    def _describe_scene(self) -> None:
        self.desk.go_to(self.several()[0].id)
        describe_fight(self.context)

    def _describe(self) -> None:
        hunt = self.hunt

        def fill(form: Form) -> Callable[[], Command]:
            def read() -> Command:
                edited = replace(hunt, **{e: form.text(e) for e in ("name", "notes", "title")})
                return DescribeHunt(hunt.id, patch_between(hunt, edited))

            add_name_and_notes(form, self.context.state, hunt, is_for_notes=True)
            return read

        def flow(ask: Asker) -> Command:
            ask.set_title(_("Name and notes of {name}").format(name=hunt.name))
            return ask_form(ask, "hunt", fill, is_kept_on_leaving=True)

        open_dialog(self.context, flow)
