"""Firefox and WebKit as the system installs them, which Playwright cannot drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.support.browser import PATIENCE_MS
from tests.support.waiting import GIVE_UP_SECONDS, until

# Neither browser's window gets much narrower.
_WINDOW = {"width": 500, "height": 900}
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(one =>
    one.getClientRects().length && !one.matches(":disabled") && one.textContent.includes(text)
) ?? null"""


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH. scripts/test installs it."
    return path


@contextmanager
def firefox(folder):
    driver = Marionette(
        app="fxdesktop",
        bin=_program("firefox-esr", "firefox"),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder),
        prefs={"intl.accept_languages": "en-GB", "ui.prefersReducedMotion": 1},
    )
    try:
        driver.start_session()
        driver.timeout.script = PATIENCE_MS / 1000
        yield Window(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "HOME": str(folder),
                "XDG_CONFIG_HOME": str(folder),
                "LC_ALL": "C.UTF-8",
                # With no graphics card, compositing takes most of the processor's time.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                driver.command_executor.client_config.timeout = GIVE_UP_SECONDS
                driver.set_script_timeout(PATIENCE_MS / 1000)
                yield Window(driver, driver.get)
        finally:
            screen.terminate()


class Window:
    """A tab in either browser. Their drivers differ little."""

    def __init__(self, driver, navigate):
        self.driver, self._navigate = driver, navigate
        driver.set_window_rect(**_WINDOW)

    def run(self, script, *args):
        if isinstance(self.driver, Marionette):
            return self.driver.execute_script(script, args, sandbox=None)
        return self.driver.execute_script(script, *args)

    def find(self, selector, text=""):
        """Wait for an element that is shown, enabled and has this text."""
        try:
            return until(lambda: self.run(_FIND, selector, text), f"{text!r} in {selector}")
        except TimeoutError as error:
            error.add_note(self.run("return document.body.innerText"))
            raise

    def go(self, url):
        self._navigate(url)
        self.run(
            """window.errors = [];
            console.error = text => errors.push(String(text));
            addEventListener("error", event => errors.push(event.message));
            addEventListener("unhandledrejection", event => errors.push(String(event.reason)));"""
        )
        self.find("body:not(.busy) #board[aria-busy=false]")
        return self

    def reload(self):
        """Firefox's own command for this is a forced reload, which passes the service worker by."""
        assert self.errors() == []
        return self.go(self.run("return location.href"))

    def errors(self):
        """What has gone wrong in the page's scripts since it loaded."""
        return self.run("return window.errors")

    def click(self, selector, text=""):
        self.find(selector, text).click()
        return self

    def type(self, moves):
        self.find("body").send_keys(moves.replace(" ", "").replace("d", " "))
        return self
