"""Phones as pages in a real browser, beside the real window."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.ui.phones.sockets import until

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        assert not os.environ.get("GM_TRACKER_NEEDS_BROWSER")
        pytest.skip("the phones' page is tested only where chromium is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


class Page:
    def __init__(
        self, gm, browser, width=360, height=660, locale="en-GB", address=None, before="", **more
    ):
        self._gm, self.errors = gm, []
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            is_mobile=width < 900,
            has_touch=True,
            locale=locale,
            **more,
        )
        self.context.add_init_script(before)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda said: "Policy" in said.text and self.errors.append(said.text)
        )
        self.page.goto(address or gm.window.phones.host.address)

    def close(self):
        self.context.close()
        assert self.errors == []

    @property
    def text(self):
        return self.page.inner_text("body")

    def shows(self, text):
        until(self._gm, lambda: text in self.text and not self.page.locator("body.busy").count())
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            == self.page.viewport_size["width"]
        )
        return self

    def is_in_sight(self, selector):
        box = self.page.locator(selector).last.bounding_box()
        return box["y"] >= 0 and box["y"] + box["height"] <= self.page.viewport_size["height"] + 1

    @property
    def faces(self):
        dice = self.page.locator("#stage .tray .die:not(.empty)").all()
        return "".join(each.get_attribute("aria-label") for each in dice)

    def tap(self, text):
        self.shows(text).page.get_by_role("button", name=text).first.tap()
        return self

    def sit(self, name):
        self.tap(name)
        until(self._gm, lambda: "seat" in self._gm.window.phones.status)
        self._gm.keys("<Ctrl+L> <Enter> <Esc>")
        until(self._gm, self.page.locator("#order li, #party li").count)
        return self

    def fill(self, asked, faces):
        self.shows(asked)
        for face in faces:
            self.page.locator(".pad .key").nth((int(face) or 10) - 1).tap()
        return self

    def enter(self, asked, faces, send="Send"):
        self.fill(asked, faces).tap(send)
        until(self._gm, lambda: not self.page.locator("body.busy").count())
        return self
