import re

import pytest


@pytest.fixture
def open_report(browser):
    """Open a report as a new person, whose browser has stored nothing."""
    tabs, events = [], set()

    def open_tab(report, locale="en-GB"):
        tabs.append(tab := browser.new_page(locale=locale))
        tab.set_default_timeout(10_000)
        tab.on("request", lambda r: r.url.startswith(("data:", "blob:")) or events.add(r.url))
        tab.on("console", lambda message: events.add(message.text))
        tab.on("pageerror", lambda error: events.add(error.message))
        tab.goto(report.as_uri())
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert not [each for each in events if not re.match(r"file:.*\.html$", each)]
