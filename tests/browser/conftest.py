"""Tests in a real Chromium. Where it is missing they skip, or in CI fail.

With TEST_BROWSER=firefox they run in Debian's firefox-esr instead, over WebDriver BiDi. Firefox 153
needs Playwright 1.60 for that: 1.66 sends it a command that it does not know.
"""

import os
import shutil
from contextlib import ExitStack
from functools import cache
from urllib.parse import urlsplit

import pytest
from checkout import CHECKOUT

import rollpress as api

AXE = CHECKOUT / ".ci/node_modules/axe-core/axe.min.js"
FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"
FLAGS = ["--disable-gpu", "--disable-quic"]
# Playwright waits in vain for a page that Back takes from Firefox's memory, so none is kept there.
PREFERENCES = {"ui.prefersReducedMotion": 1, "browser.sessionhistory.max_total_viewers": 0}
RUNNING = ExitStack()


def pytest_configure(config):
    config.addinivalue_line("markers", "firefox: a browser test that .ci/run repeats in Firefox")


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not skip the browser tests", pytrace=False)
    pytest.skip(reason)


@cache
def launched():
    name = "firefox-esr" if FIREFOX else "chromium"
    if not (program := shutil.which(name)):
        missing(f"there is no `{name}` on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # The default is too short on a busy machine.
    playwright = RUNNING.enter_context(sync_playwright())
    if FIREFOX:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=PREFERENCES
        )
    else:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
    return RUNNING.enter_context(browser)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Closes the browser on leaving this folder, so that no other test forks with its threads."""
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path.parent != item.path.parent:
            launched.cache_clear()
            RUNNING.close()


@pytest.fixture(scope="module")
def browser():
    return launched()


@pytest.fixture
def chromium():
    """For a test that sets the colours or paper size, stops scripts, or watches files arrive."""
    if FIREFOX:
        pytest.skip("Playwright cannot do this to Debian's Firefox")


@pytest.fixture
def new_tab(browser):
    """Open a Playwright page with the given context options, and with storage of its own.

    The test fails if the page logs an error or asks for anything outside this machine. A test that
    expects an error removes it from `page.faults`.
    """
    pages = []

    def open_tab(**options):
        page = browser.new_context(**{"reduced_motion": "reduce", **options}).new_page()
        faults = page.faults = []

        def logged(message):
            if message.type == "error":
                faults.append(f"{message.text} ({message.location['url']})")

        def asked(request):
            if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
                faults.append(f"outside request: {request.url}")

        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", asked)
        pages.append(page)
        return page

    yield open_tab
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def publish(project):
    """Write these files into the project, build its site, and return the site's file:// address."""

    def build(files):
        root = project(files)
        outcome = api.build(root, only="html")
        assert outcome.ok, outcome.problems
        return (root / "site").as_uri()

    return build


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    """The address of a site that is built once from the module's FILES."""
    root = tmp_path_factory.mktemp("zine")
    for name, content in request.module.FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    outcome = api.build(root, only="html")
    assert outcome.ok, outcome.problems
    return (root / "site").as_uri()


@pytest.fixture
def phone(new_tab):
    return new_tab(viewport={"width": 360, "height": 640})


@pytest.fixture
def axe():
    """The serious and critical findings of axe-core on a page."""
    if not AXE.is_file():
        missing("axe-core is not installed; .ci/run has the command")

    def findings(page):
        page.evaluate(AXE.read_text("utf-8"))
        # Preloading would fetch the style sheet, which a page on file:// may not do.
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            (rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"])
            for rule in found["violations"]
            if rule["impact"] in ("serious", "critical")
        ]

    return findings
