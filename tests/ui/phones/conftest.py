from contextlib import ExitStack, closing

import pytest

from tests.ui.phones.sockets import Socket, switch_on


@pytest.fixture
def phone(vault):
    """Opens one, and seats it as the GM would if it is given a name."""
    switch_on(vault)
    with ExitStack() as all_:

        def open_one(name=None, **how):
            new = all_.enter_context(closing(Socket(vault, **how)))
            if name:
                new.sit(name)
                vault.keys("<Ctrl+L> <Enter> <Esc>")
                new.wait_for("me")
            return new

        yield open_one
