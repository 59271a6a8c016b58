"""Tests that go through many layouts take a few by default, and all with `--every-layout`."""

import pytest


def every_layout(cases, always):
    cases = list(cases)
    assert set(always) <= set(cases)
    return [
        pytest.param(*each, marks=() if each in always else pytest.mark.every_layout)
        for each in cases
    ]
