"""Weak, average and strong starting points for an improvised enemy."""

from collections.abc import Callable

from gm_tracker.core.game import AVERAGE
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.form import Form


def add_presets(form: Form, apply: Callable[[int], None]) -> None:
    """`apply` fills the form from the preset at that place, 0 being the weakest."""
    names = dict(enumerate((_("Weak"), _("Average"), _("Strong"))))
    box = form.choice("preset", _("Start from typical numbers"), names, AVERAGE, stretch=1)
    box.currentIndexChanged.connect(apply)
    form.dial = box
