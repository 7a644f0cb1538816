"""A site in headless Chromium, with scripts and without."""

import pytest

from browser import JENKINS_POLICY
from pages import Page
from team_site import NIGHTS, commit, values_ms
from test_page import CONTRASTS, HIDDEN_COLUMNS, SMALLEST_CHART_TEXT

pytestmark = pytest.mark.unsanitized

HEADING = "document.querySelector('h1').textContent"
FIRST_CELLS = """[...document.querySelectorAll('tbody tr:not([hidden])')]
  .map(row => row.cells[0].textContent)"""
TALLEST_NAME = """Math.max(...[...document.querySelectorAll('td.name')].map(cell => {
  const text = document.createRange();
  text.selectNodeContents(cell);
  return text.getBoundingClientRect().height;
}))"""
READOUT = "document.querySelector('.readout').innerText.replaceAll('\\u00a0', ' ')"


def address_of(team, name):
    return Page(team.folder / "site/results.html").follow(f"{name} · ").path.as_uri()


def line_ends(browser):
    """The window's x at the first and the last run, and a y within the chart."""
    box = browser.evaluate(
        "document.querySelector('.explorer path').getBoundingClientRect().toJSON()")
    return box["left"], box["right"], (box["top"] + box["bottom"]) / 2


def assert_reads(browser, night):
    shown = browser.evaluate(READOUT)
    assert commit(night)[:10] in shown
    assert f"x86: {values_ms('x86', night)['decode']:.1f} ms" in shown


@pytest.mark.parametrize("place", ["disk", "prefix", "jenkins", "no scripts"])
def test_a_reader_gets_from_the_overview_to_a_result_its_report_and_back(
        browser, server, team, place):
    top = team.folder.as_uri()
    if place in ("prefix", "jenkins"):
        policy = JENKINS_POLICY if place == "jenkins" else None
        top = f"{server(team.folder.parent, policy)}/{team.folder.name}"
    has_scripts = place in ("disk", "prefix")
    browser.open(f"{top}/site/index.html", scripts=place != "no scripts")
    assert browser.evaluate("document.forms[0].offsetWidth > 0") == has_scripts
    latest = f"{values_ms('arm', NIGHTS - 1)['parse']:.0f}"
    for link, heading in [("parse", "parse · time"), (latest, "Our nights"), ("←", "Our nights"),
                          ("Overview", "8 January 2026"), ("Machines", "Machines"),
                          ("Reports", "Reports"), ("Results", "All results"),
                          ("sort/64", "sort/64 · time"), ("256", "sort/256 · time")]:
        browser.follow(link)
        assert browser.evaluate(HEADING) == heading
        assert all(url.startswith(f"{top}/site/") for url in browser.requests())
        assert place == "jenkins" or browser.complaints() == []
    shown = "[...document.querySelectorAll('figure svg')].filter(svg => svg.clientWidth)"
    assert browser.evaluate(f"{shown}.map(svg => svg.matches('.explorer svg'))") == [has_scripts]
    labels = browser.evaluate(f"[...{shown}[0].querySelectorAll('text')].map(t => t.textContent)")
    assert {"arm", "x86", "10 Nov"} <= set(labels)
    assert any(label.endswith(f"% on x86, {commit(90)[:10]}") for label in labels)


@pytest.mark.parametrize("words, names", [
    ("256 SORT", ["sort/256"]), ("new regression", ["parse"]), ("nothing", []),
    ("benchmarks/scan/time", ["scan"]), ("machine=arm accepted", ["serve"])])
def test_search_from_any_page(browser, team, words, names):
    browser.open(address_of(team, "scan"))
    browser.evaluate("document.forms[0].q.focus()")
    browser.call("Input.insertText", text=words)
    browser.events.clear()
    browser.press("Enter", 13)
    browser.wait_for_load()
    assert browser.evaluate(FIRST_CELLS) == [f"{name} · time" for name in names]
    assert browser.evaluate("document.querySelector('.filter-bar').innerText") == (
        f"{len(names)} of 7 rows")


def test_search_finds_a_dimension(browser, work):
    work.write("in/a.csv", "system,threads,time_ms\nours,1,5\nours,2,3\ntheirs,1,6\ntheirs,2,4\n")
    work.run("in --history history --site site --formats html")
    browser.open((work.folder / "site/results.html").as_uri() + "?q=threads%3D2+theirs")
    (found,) = browser.evaluate("[...document.querySelectorAll('tbody tr:not([hidden])')]"
                                ".map(row => row.innerText)")
    assert "4.00\u00a0ms" in found


def test_a_run_is_read_by_hover_tap_and_keyboard(browser, team):
    browser.open(address_of(team, "decode"))
    browser.wait_for("document.fonts.status == 'loaded'")
    left, right, y = line_ends(browser)

    def x_of(night):
        return left + (right - left) * night / (NIGHTS - 1)

    browser.mouse("mouseMoved", x_of(30), y)
    browser.wait_for("!document.querySelector('.readout').hidden")
    assert_reads(browser, 30)
    browser.call("Input.dispatchTouchEvent", type="touchStart",
                 touchPoints=[{"x": x_of(85), "y": y}])
    browser.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    browser.wait_for("document.querySelector('.readout.is-pinned') != null")
    assert_reads(browser, 85)
    browser.evaluate("document.querySelector('.explorer').focus()")
    browser.press("End", 35)
    browser.press("ArrowLeft", 37)
    assert_reads(browser, NIGHTS - 2)
    browser.follow("report")
    assert "7 January 2026" in browser.evaluate("document.querySelector('.facts').innerText")


def test_the_dates_narrow_the_chart_and_the_table(browser, team):
    points = "document.querySelectorAll('.explorer circle').length"
    browser.open(address_of(team, "decode") + "?from=2025-10-03&to=2025-10-05")
    assert browser.evaluate(FIRST_CELLS) == ["5 Oct 2025", "4 Oct 2025", "3 Oct 2025"]
    assert browser.evaluate("document.querySelector('tbody tr').cells[3].innerText") == (
        f"{values_ms('x86', 4)['decode']:.1f}")
    assert browser.evaluate(points) == 6

    browser.evaluate("document.querySelector('.ranges button').click()")  # 30 days
    assert browser.evaluate(FIRST_CELLS)[::30] == ["8 Jan 2026", "9 Dec 2025"]
    left, right, y = line_ends(browser)
    night_width = (right - left) / 30
    browser.mouse("mousePressed", left + 0.5 * night_width, y, "left")
    browser.mouse("mouseMoved", left + 2.5 * night_width, y, "left")
    browser.mouse("mouseReleased", left + 2.5 * night_width, y, "left")
    assert browser.evaluate(FIRST_CELLS) == ["11 Dec 2025", "10 Dec 2025"]
    browser.open(browser.evaluate("location.href"))  # as sent to someone
    assert browser.evaluate(FIRST_CELLS) == ["11 Dec 2025", "10 Dec 2025"]

    browser.evaluate("document.querySelector('.ranges button:last-of-type').click()")
    browser.evaluate("document.querySelector('.more').click()")
    assert len(browser.evaluate(FIRST_CELLS)) == NIGHTS and browser.complaints() == []
    assert browser.evaluate("document.activeElement.matches('tr')")  # the button has gone


@pytest.mark.parametrize("dates", ["from=2027-01-01", "to=2020-01-01",
                                   "from=2025-10-03T05:00:00Z&to=2025-10-03T09:00:00Z"])
def test_an_empty_range_says_so(browser, team, dates):
    browser.open(f"{address_of(team, 'decode')}?{dates}")
    assert "No run in this range" in browser.evaluate("document.body.innerText")
    assert browser.evaluate(FIRST_CELLS) == [] and browser.complaints() == []


def site_of(work, values, dated=True):
    """The page of one result, which is measured every hour."""
    work.write("past.csv", "run,date,name,value,unit\n" + "".join(
        f"r{run},{1735689600 + 3600 * run if dated else ''},a,{value},s\n"
        for run, value in enumerate(values)))
    work.run("history import history past.csv")
    work.run("site site --history history")
    return address_of(work, "a")


@pytest.mark.parametrize("dated", [True, False])
def test_a_finger_narrows_a_chart_and_its_address_shows_the_same_runs(browser, work, dated):
    values = "[...document.querySelectorAll('td.number')].map(cell => cell.textContent)"
    browser.open(site_of(work, range(100, 141), dated), 380)
    browser.wait_for("document.fonts.status == 'loaded'")
    left, right, y = line_ends(browser)
    for kind, run in ("Start", 9.5), ("Move", 15), ("Move", 20.5), ("End", None):
        points = [{"x": left + (right - left) * run / 40, "y": y}] if run else []
        browser.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)
    browser.wait_for("location.search != ''")
    expected = [str(value) for value in range(120, 109, -1)]
    assert browser.evaluate(values) == expected
    browser.open(browser.evaluate("location.href"))
    assert browser.evaluate(values) == expected


def test_a_chart_labels_its_largest_step_first(browser, work):
    levels = [100, 400, *(400 * 1.2**step for step in range(1, 11))]
    page = site_of(work, [level for level in levels for _ in range(14)])
    for width, scripts in (380, True), (1280, False):
        browser.open(page, width, scripts=scripts)
        assert "+300.0%" in browser.evaluate(
            "[...document.querySelectorAll('svg text')].filter(text => text.getBBox().width)"
            ".map(text => text.textContent)")


def test_times_over_several_powers_of_ten_have_their_own_units(browser, work):
    browser.open(site_of(work, [0.25] * 10 + [0.0004] * 10))
    texts = browser.evaluate("[...document.querySelectorAll('.explorer text')]"
                             ".map(text => text.textContent.replace('\\u00a0', ' '))")
    assert texts[:6] == ["time", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"]
    browser.evaluate("document.querySelector('.explorer').focus()")
    browser.press("Home", 36)
    assert "250\u00a0ms" in browser.evaluate("document.querySelector('.readout').innerText")


def test_a_search_is_in_the_address_and_survives_back(browser, team):
    browser.open((team.folder / "site/results.html").as_uri() + "?q=o")
    browser.evaluate("document.querySelector('.filter').select()")
    browser.call("Input.insertText", text="new regression")
    assert browser.evaluate("location.search") == "?q=new+regression"
    assert "New regression on arm" in browser.evaluate("document.querySelector('tbody').innerText")
    browser.follow("parse")
    browser.evaluate("history.back()")
    browser.wait_for("document.querySelector('.filter')?.value == 'new regression'")
    assert browser.evaluate(FIRST_CELLS) == ["parse · time"]


def test_the_keyboard_can_skip_the_menu(browser, team):
    browser.open((team.folder / "site/index.html").as_uri(), 380)
    browser.press("Tab", 9)
    assert browser.evaluate("document.activeElement.textContent") == "Skip the menu"
    browser.press("Enter", 13)
    browser.press("Tab", 9)
    assert browser.evaluate("document.activeElement.closest('main') != null")


@pytest.mark.parametrize("scripts", [True, False])
def test_every_kind_of_page_fits_a_phone_and_is_legible_in_the_dark(browser, team, scripts):
    pages = [(team.folder / f"site/{name}.html").as_uri()
             for name in ("index", "results", "machines", "reports", "compare")]
    pages.append(Page(team.folder / "site/compare.html").follow("A month").path.as_uri())
    for page in [*pages, address_of(team, "serve")]:
        browser.open(page, 380, "dark", scripts=scripts)
        browser.wait_for(f"{int(not scripts)} || !location.href.endsWith('compare.html') || "
                         "document.querySelector('#summary-pair') != null")
        assert browser.evaluate("document.documentElement.scrollWidth") <= 380, page
        assert browser.evaluate(HIDDEN_COLUMNS) == []
        assert browser.evaluate(TALLEST_NAME) <= 3 * 21, page  # three lines
        assert [entry for entry in browser.evaluate(CONTRASTS) if entry[0] < 4.5] == []
    assert 11 <= browser.evaluate(SMALLEST_CHART_TEXT) <= 13
