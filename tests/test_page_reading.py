"""A reader's jobs in a report: values from charts, long tables, a phone and the keyboard."""

import pytest

from harness import Workspace
from test_links import write_suite

pytestmark = pytest.mark.unsanitized

READOUT = """document.querySelector('.readout:not([hidden])')?.innerText
  .replaceAll('\\u00a0', ' ')"""
SHOWN_ROWS = "[...document.querySelectorAll('tbody tr')].filter(row => row.offsetHeight)"

# Whether a point just inside each of its top corners belongs to the focused element.
FOCUS_IS_SEEN = """(() => {
  const focused = document.activeElement, box = focused.getClientRects()[0];
  const top = box.height > innerHeight / 2 ? innerHeight / 2 : box.top + 4;
  return focused != document.body && [box.left + 3, Math.min(box.right, innerWidth - 16) - 3]
    .every(x => focused.contains(document.elementFromPoint(x, top)));
})()"""

# The numbers and short texts of first rows of which one end can be seen and the other cannot.
CLIPPED_CELLS = """[...document.querySelectorAll('tbody tr:first-child')].flatMap(row => {
  scrollBy(0, row.getBoundingClientRect().top - 300);
  return [...row.querySelectorAll('.number, .text')].filter(cell => {
    const range = new Range();
    range.selectNodeContents(cell);
    const {left, right, top} = range.getBoundingClientRect();
    const seen = x => cell.contains(document.elementFromPoint(x, top + 5));
    const isBlank = getComputedStyle(cell).color == 'rgba(0, 0, 0, 0)';
    return !isBlank && /^\\S{1,12}$/.test(cell.innerText) && seen(left + 1) != seen(right - 1);
  }).map(cell => cell.closest('figure').id + ': ' + cell.innerText);
})"""


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """A report on 400 benchmarks against a baseline, of which 3 take twice as long."""
    work = Workspace(tmp_path_factory.mktemp("compared"))
    write_suite(work, "before")
    write_suite(work, "in", [(0, 0), (2, 33), (3, 1)])
    work.run("in --baseline before --formats html")
    return work.report


def settle(browser):
    browser.evaluate("""window.settled = false;
      requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(
        () => window.settled = true)))""")
    browser.wait_for("window.settled")


def centre_of(browser, selector, index=0):
    return browser.evaluate(f"""(() => {{
      const shape = [...document.querySelectorAll('{selector}')]
        .filter(e => e.getClientRects().length)[{index}];
      shape.scrollIntoView({{block: 'center'}});
      const box = shape.getBoundingClientRect();
      return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    }})()""")


@pytest.mark.parametrize("width", [380, 1280])
def test_a_value_is_read_by_hover_tap_and_keyboard(browser, compared, width):
    browser.open((compared / "index.html").as_uri(), width)
    browser.wait_for("document.fonts.status == 'loaded'")
    marks = "#benchmarks-what-changed .f-bad:is(:has(title), [data-tip])"
    browser.mouse("mouseMoved", *centre_of(browser, marks))
    browser.wait_for(READOUT)
    assert browser.evaluate(READOUT) == "f0_case0x, time: 267 ns → 534 ns (+100.0%, worse)"
    browser.tap(*centre_of(browser, marks, 1))
    browser.wait_for("document.querySelector('.readout.is-pinned') != null")
    assert "f2_case33x, time: 300 ns → 600 ns" in browser.evaluate(READOUT)
    browser.evaluate("document.querySelector('#benchmarks-what-changed [tabindex]').focus()")
    browser.press("ArrowRight", 39)
    assert "f3_case1x" in browser.evaluate(READOUT)
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
    browser.press("Escape", 27)
    assert browser.evaluate(READOUT) is None and browser.complaints() == []


def test_every_chart_of_the_sample_gives_values(browser, sample):
    browser.open((sample.report / "index.html").as_uri())
    assert browser.evaluate("""[...document.querySelectorAll('.figures figure')].filter(figure => {
      const frame = figure.querySelector('[tabindex]');
      frame?.dispatchEvent(new KeyboardEvent('keydown', {key: 'Home'}));
      return !/\\d/.test(figure.querySelector('.readout')?.innerText);
    }).map(figure => figure.id)""") == []


def test_a_line_too_crowded_for_markers_gives_its_peak(browser, work):
    rows = "".join(f"{x},{77 if x == 1234 else 5}\n" for x in range(3000))
    work.write("in/a.csv", "step,time_ms\n" + rows)
    work.write("in/benchfolio.yaml",
               "figures: {long: {data: a.csv, mark: line, x: step, y: time_ms}}")
    work.run("in --formats html")
    browser.open((work.report / "index.html").as_uri())
    x, y = browser.evaluate("""(() => {
      const line = document.querySelector('[id$=long] polyline.s-series1');
      line.scrollIntoView({block: 'center'});
      const box = line.getBoundingClientRect();
      return [box.left + box.width * 1234 / 2999, box.top];
    })()""")
    browser.mouse("mouseMoved", x, y)
    browser.wait_for(READOUT)
    assert "1,234: 77.0 ms" in browser.evaluate(READOUT)


def test_a_link_points_out_its_result_in_the_chart(browser, compared):
    browser.open((compared / "index.html").as_uri())
    browser.evaluate("[...document.links].find(a => a.text.startsWith('f2_case33x')).click()")
    assert browser.evaluate("document.querySelector(':target').id") == "benchmarks-what-changed"
    assert browser.evaluate(READOUT).startswith("f2_case33x, ")


@pytest.mark.parametrize("width, scripts", [(1280, True), (380, True), (1280, False)])
def test_a_whole_tables_header_stays_in_view(browser, compared, width, scripts):
    browser.open((compared / "data/changes.html").as_uri(), width, scripts=scripts)
    if scripts:
        settle(browser)
    assert browser.evaluate("""(() => {
      document.querySelector('tbody').rows[200].scrollIntoView({block: 'center'});
      const header = document.querySelector('th.main'), box = header.getBoundingClientRect();
      return header.contains(document.elementFromPoint(box.right - 5, box.top + 8));
    })()""")


def test_the_reports_words_find_rows_in_the_whole_tables(browser, compared):
    for page in ("changes", "benchmarks"):
        browser.open((compared / f"data/{page}.html").as_uri() + "?q=worse")
        assert browser.evaluate(f"{SHOWN_ROWS}.length") == 3
        assert browser.evaluate("document.querySelector('.filter-bar').innerText") == (
            "3 of 400 rows")


def test_a_total_stays_last_when_sorting(browser, work):
    rows = "".join(f"base,{case},10\nours,{case},{time}\n"
                   for case, time in [("a", 1), ("zz", 5), ("m", 20)])
    work.write("in/a.csv", "system,case,time_ms\n" + rows)
    work.run("in --formats html")
    browser.open((work.report / "index.html").as_uri())
    table = "document.querySelector('tr.total').closest('table')"
    for order in (["m", "zz", "a"], ["a", "zz", "m"]):
        browser.evaluate(f"{table}.querySelector('th.main button').click()")
        names = browser.evaluate(f"[...{table}.tBodies[0].rows].map(r => r.cells[0].innerText)")
        assert names == [*order, "Geometric mean"]


@pytest.mark.parametrize("page, width", [
    ("index.html", 380), ("data/op_times.html", 380), ("data/op_times.html", 1200)])
def test_no_number_is_clipped(browser, sample, page, width):
    browser.open((sample.report / page).as_uri(), width)
    browser.wait_for("document.fonts.status == 'loaded'")
    for left in (0, 37, 111):
        browser.evaluate(
            f"document.querySelectorAll('.scroll').forEach(s => s.scrollTo({left}, 0))")
        settle(browser)
        assert browser.evaluate(CLIPPED_CELLS) == []


@pytest.mark.parametrize("width", [380, 1280])
def test_the_keyboard_skips_the_menu_and_its_focus_is_never_hidden(browser, compared, width):
    browser.open((compared / "index.html").as_uri(), width)
    browser.wait_for("document.fonts.status == 'loaded'")
    browser.press("Tab", 9)
    assert browser.evaluate("document.activeElement.innerText") == "Skip the menu"
    assert browser.evaluate(FOCUS_IS_SEEN)
    browser.press("Enter", 13)
    browser.press("Tab", 9)
    assert browser.evaluate("document.activeElement.closest('main') != null")
    browser.evaluate("document.querySelector('#benchmarks-part0 a.whole').focus()")
    for _ in range(25):  # backwards, so that each stop comes in from under the menu
        browser.call("Input.dispatchKeyEvent", type="keyDown", key="Tab", windowsVirtualKeyCode=9,
                     modifiers=8)
        assert browser.evaluate(FOCUS_IS_SEEN), browser.evaluate("document.activeElement.outerHTML")


def test_related_results_are_a_link_to_their_rows(browser, team):
    browser.open((team.folder / "site/index.html").as_uri())
    browser.follow("and 2 related")
    names = browser.evaluate(f"{SHOWN_ROWS}.map(row => row.querySelector('a').innerText)")
    assert len(names) == 3 and all(name.startswith("sort/") for name in names)


def test_in_firefox_the_report_and_the_site_work(firefox, compared, team):
    arrow_right, end = "\ue014", "\ue010"
    firefox.open((compared / "index.html").as_uri())
    firefox.evaluate("document.querySelector('#benchmarks-what-changed [tabindex]').focus()")
    firefox.type(arrow_right * 4)
    assert firefox.evaluate(READOUT).startswith("f0_case0x, time: 267 ns")
    firefox.open((compared / "data/changes.html").as_uri())
    firefox.evaluate("document.querySelector('.filter').focus()")
    firefox.type("worse")
    assert firefox.evaluate(f"{SHOWN_ROWS}.length") == 3
    firefox.open(next((team.folder / "site/results").glob("decode-*.html")).as_uri())
    firefox.evaluate("document.querySelector('.explorer').focus()")
    firefox.type(end)
    assert "x86: " in firefox.evaluate(READOUT)
    firefox.open(f"{(team.folder / 'site/compare.html').as_uri()}?baseline=2025-10-05")
    assert firefox.evaluate("""new Promise(function look(resolve) {
      const text = document.querySelector('.lead, [role=alert]')?.textContent;
      text ? resolve(text) : setTimeout(look, 20, resolve);
    })""").startswith("3 results are worse and 4 the same.")
