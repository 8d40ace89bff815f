"""The site on a loopback port, and people who visit it in Chromium."""

import logging
import shutil
import threading
from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from tests.support.programs import need
from turnpost.service.accounts.credentials import Link, issue_link
from turnpost.service.app import create_app

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}

# Moves that play out by themselves scroll the board, so a test must ask for that.
_USUAL = DESKTOP | {"timezone_id": "UTC", "reduced_motion": "reduce"}

PATIENCE = 90_000
"""In milliseconds. On a crowded machine, a page can take many times as long as it should."""


_UNWANTED_FEATURES = (
    # Each new window would spend a second on pop-ups for an address bar that nobody sees.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # Chromium reads only the last such list, so these repeat what Playwright turns off on Linux.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
)

# A browser's nonce goes into the deal, so a random one would make each run a different game.
_THE_SAME_NONCE = "crypto.getRandomValues = (bytes) => bytes.fill(7)"

_VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 160))]);
}"""


@contextmanager
def chromium():
    """Start the headless shell, which is a fifth quicker, or else the whole browser."""
    program = shutil.which("chromium-headless-shell") or need("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=[
                f"--disable-features={','.join(_UNWANTED_FEATURES)}",
                # Or the shell would set text at other widths than the whole browser does.
                "--font-render-hinting=none",
            ],
        )
        yield browser
        browser.close()


@contextmanager
def serving(site, compiled_templates=None, listener=None):
    """Serve on a socket that is listening already, or else at the port of the site's address."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    port = int(site.settings.base_url.rpartition(":")[2])
    app = create_app(site)
    app.jinja_env.bytecode_cache = compiled_templates
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    server = make_server("127.0.0.1", port, app, threaded=True, fd=listener and listener.fileno())
    # Closing then waits for requests under way, which would otherwise run into the next test.
    server.daemon_threads = False
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    try:
        yield
    finally:
        server.shutdown()
        thread.join()


class Stage:
    """Opens pages, and collects whatever they complain of: errors, warnings and CSP violations."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.contexts, self.complaints, self.provoked = [], [], []

    def open(self, path="/", person=None, **device):
        """A new browser at `path`, which `person` has signed in to."""
        context = self.browser.new_context(base_url=self.site.settings.base_url, **_USUAL | device)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(_THE_SAME_NONCE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("dialog", lambda dialog: self.complaints.append(dialog.message) or dialog.dismiss())
        page.on("console", self._note)
        if person:
            self.sign_in(page, person, path)
        else:
            page.goto(path)
        return page

    def sign_in(self, page, person, path):
        with self.site.engine.begin() as db:
            token = issue_link(db, Link(person.address, destination=path), self.site.now())
        page.goto(f"/sign-in/{token}")
        follow(page, "button", "Sign in")

    def expect_complaint(self, words):
        """Chromium logs every failed request, also those that a test provokes."""
        self.provoked.append(words)

    def unexpected_complaints(self):
        """Asked at the end: a page's poll may fail too, and the console may report late."""
        return [text for text in self.complaints if not any(p in text for p in self.provoked)]

    def close(self):
        for context in self.contexts:
            context.close()

    def _note(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(f"{message.text} ({message.location['url']})")


def settled(page):
    """Wait until the page's script runs and has no request under way."""
    page.locator("main[data-ready]:not([aria-busy])").wait_for()
    return page


def follow(page, role, name):
    """Click what leads to another page, and wait for that page's scripts as well as its text."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).click()


def press(page, name):
    settled(page).get_by_role("button", name=name).click()
    settled(page)


def look_again(page):
    """As when the player comes back to the window."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def drafted(page):
    """The draft's moves in notation, which the page shows in words."""
    return [step.get_attribute("data-move") for step in page.locator("#tried .step").all()]


def open_drawer(page, label):
    """Open one of the table's drawers by its tab, unless it is open."""
    for tab in page.locator(".drawer:not([open]) > summary", has_text=label).all():
        tab.click()
    return page


def scrolls_sideways(page):
    """A phone widens its window to fit a page, so the device's own width is the measure."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def serious_faults(page, only=None):
    """What axe-core finds. It is given `only` some rules for a page that has had them all."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    return page.evaluate(_VIOLATIONS, {"runOnly": only} if only else {})
