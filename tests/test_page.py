"""The sample page in headless Chromium."""

import base64
import re

import pytest

from browser import JENKINS_POLICY
from harness import SAMPLES, tool

pytestmark = pytest.mark.unsanitized

OVERLAPPING_LABELS = """[...document.querySelectorAll('svg.chart')].filter(svg => svg.clientWidth)
  .flatMap(svg => {
    const frame = svg.getBoundingClientRect(), faults = [];
    const texts = [...svg.querySelectorAll('text:not([transform])')];
    // A line's box has room above and below its letters.
    const boxes = texts.map(t => t.getBoundingClientRect()).map(b =>
      ({left: b.left, right: b.right, top: b.top + b.height / 6, bottom: b.bottom - b.height / 6}));
    boxes.forEach((a, i) => {
      if (a.left < frame.left - 3 || a.right > frame.right + 3 || a.top < frame.top - 1 ||
          a.bottom > frame.bottom + 1) faults.push(texts[i].textContent + ' leaves its frame');
      boxes.slice(0, i).forEach((b, k) => {
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          faults.push(texts[i].textContent + ' overlaps ' + texts[k].textContent);
      });
    });
    return faults;
  })"""

SMALLEST_CHART_TEXT = """Math.min(...[...document.querySelectorAll('figure svg text')]
  .filter(text => text.ownerSVGElement.clientWidth)
  .map(text => parseFloat(getComputedStyle(text).fontSize) *
               Math.hypot(text.getCTM().a, text.getCTM().b)))"""

# The names and main measures that are not wholly in view before any scrolling.
HIDDEN_COLUMNS = """[...document.querySelectorAll('tbody tr:first-child')].flatMap(row => {
  const cells = [...row.querySelectorAll('.name, .main')];
  return cells.filter(cell => {
    cell.scrollIntoView({block: 'center', inline: 'nearest'});
    const moved = cell.closest('.scroll').scrollLeft > 0, box = cell.getBoundingClientRect();
    const seen = x => cell.contains(document.elementFromPoint(x, (box.top + box.bottom) / 2));
    return moved || !seen(box.left + 3) || !seen(box.right - 3);
  }).map(cell => cell.closest('figure').id + ': ' + cell.textContent);
})"""

CONTRASTS = """(() => {
  const channels = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => channels(colour).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = e => {
    const colour = getComputedStyle(e).backgroundColor;
    return channels(colour)[3] === 0 ? behind(e.parentElement) : colour;
  };
  return [...document.body.querySelectorAll(':not(title)')]
    .filter(e => !e.closest('.is-cut'))
    .filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .map(e => {
      const style = getComputedStyle(e);
      const a = light(e.ownerSVGElement ? style.fill : style.color), b = light(behind(e));
      return [(Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05), e.textContent.slice(0, 40)];
    });
})()"""


def test_under_jenkins_policy_only_the_script_and_the_font_are_lost(browser, server, sample):
    browser.open(server(sample.folder) + "/report/index.html")
    shown = """[...document.querySelectorAll('h1, h2, p, td, figcaption, svg text, svg circle')]
      .map(e => [e.textContent, getComputedStyle(e).color, getComputedStyle(e).fill])"""
    without_policy = browser.evaluate(shown)
    address = server(sample.folder, JENKINS_POLICY)
    browser.open(address + "/report/index.html")
    assert browser.evaluate(shown) == without_policy and len(without_policy) > 1000
    assert browser.evaluate("getComputedStyle(document.body).fontSize") == "15px"
    assert browser.evaluate("document.querySelectorAll('th button, [style], style').length") == 0
    assert all(re.search("script|font", complaint.lower()) for complaint in browser.complaints())
    assert all(url.startswith(address) for url in browser.requests())


def test_without_the_script_jenkins_blocks_nothing(browser, server, work):
    work.run(["report", SAMPLES, "--formats", "html", "--set", "report.script=false"])
    browser.open(server(work.folder, JENKINS_POLICY) + "/report/index.html")
    assert browser.complaints() == []
    assert [url.rsplit("/", 1)[1] for url in browser.requests()] == ["index.html", "report.css"]


@pytest.mark.parametrize("width", [380, 1280])
def test_labels_are_clear_and_nothing_scrolls_sideways(browser, sample, width):
    browser.open((sample.report / "index.html").as_uri(), width)
    assert browser.evaluate(OVERLAPPING_LABELS) == []
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
    assert 11 <= browser.evaluate(SMALLEST_CHART_TEXT) <= 13


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_meets_wcag_aa(browser, sample, scheme):
    browser.open((sample.report / "index.html").as_uri(), scheme=scheme)
    background = browser.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (background == "rgb(255, 255, 255)") == (scheme == "light")
    contrasts = browser.evaluate(CONTRASTS)
    assert len(contrasts) > 1000
    assert [entry for entry in contrasts if entry[0] < 4.5] == []


def test_links_lead_somewhere_and_figures_are_described(browser, sample):
    browser.open((sample.report / "index.html").as_uri())
    links = set(browser.evaluate("[...document.links].map(a => a.getAttribute('href'))"))
    ids = browser.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))
    for link in links - {link for link in links if link.startswith("https://example.org/")}:
        file, _, anchor = link.partition("#")
        assert (sample.report / file).is_file() if file else anchor in ids, link
    assert all(
        browser.evaluate(
            "[...document.querySelectorAll('svg.chart')].map(s => s.getAttribute('aria-label'))"
        )
    )


def test_tables_sort_by_keyboard_across_units_and_filter(browser, work):
    times = {
        "slow": "2,s",
        "quick": "900,us",
        "middling": "30,ms",
        **{f"x{i}": "1,s" for i in range(9)},
    }
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"{k},{v}\n" for k, v in times.items()))
    work.run()
    browser.open((work.report / "index.html").as_uri())
    for _ in range(40):
        browser.press("Tab", 9)
        if browser.evaluate("document.activeElement.matches('#benchmarks th.number button')"):
            break
    assert browser.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    names = """[...document.activeElement.closest('figure').querySelector('tbody').rows]
      .filter(row => !row.hidden).map(row => row.cells[0].textContent)"""
    browser.press("Enter", 13)
    assert browser.evaluate(names)[:2] == ["quick", "middling"]
    browser.press("Enter", 13)
    assert browser.evaluate(names)[0] == "slow"
    browser.evaluate("document.activeElement.closest('figure').querySelector('.filter').focus()")
    browser.call("Input.insertText", text="MIDD")
    assert browser.evaluate(names) == ["middling"]


def test_it_prints_light_and_within_the_page(browser, sample, tmp_path):
    browser.open((sample.report / "index.html").as_uri(), 718, scheme="dark", media="print")
    assert (
        browser.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    )
    assert browser.evaluate("document.documentElement.scrollWidth") <= 718
    (tmp_path / "page.pdf").write_bytes(base64.b64decode(browser.call("Page.printToPDF")["data"]))
    text = " ".join(tool("pdftotext", tmp_path / "page.pdf", "-").split())
    assert "Nightly performance" in text and "Filter rows" not in text


def test_a_single_file_needs_nothing_else(browser, server, work):
    work.run(["report", SAMPLES, "--single-file", "-o", "mail/night.html"])
    work.run(["report", SAMPLES])
    assert list(work.snapshot("mail")) == ["night.html"]
    address = server(work.folder)
    browser.open(address + "/mail/night.html")
    assert browser.requests() == [address + "/mail/night.html"]
    assert browser.evaluate("[...document.fonts].map(font => font.weight)") == ["400", "600"]
    links = browser.evaluate("[...document.links].map(a => [a.download, a.getAttribute('href')])")
    assert all(link.startswith(("#", "data:")) for _, link in links)
    downloads = {name: base64.b64decode(link.split(",")[1]) for name, link in links if name}
    assert downloads["op_times.csv"] == (work.report / "data" / "op_times.csv").read_bytes()
    captions = browser.evaluate("""[...document.querySelectorAll('figcaption a[download]')]
      .map(a => [a.closest('figure').id, a.download])""")
    assert ["inputs-messages", "diagnostics.csv"] in captions
    too_long_to_repeat = browser.evaluate("""document.querySelector(
      document.querySelector('#inputs-readers figcaption a').getAttribute('href')).innerText""")
    assert "inputs.csv" in too_long_to_repeat
    assert downloads["report.pdf"].startswith(b"%PDF")


def test_on_a_phone_tables_keep_their_names_and_main_measure_in_view(browser, sample):
    browser.open((sample.report / "index.html").as_uri(), 380)
    assert browser.evaluate("document.querySelectorAll('tr:first-child td.main').length") > 15
    assert browser.evaluate(HIDDEN_COLUMNS) == []
    main = browser.evaluate("[...document.querySelectorAll('th.main')].map(th => th.innerText)")
    assert {"Change", "Speed-up", "Loss (%)"} <= {title.strip() for title in main}


@pytest.mark.parametrize("width", [380, 1280])
def test_the_menu_stays_in_view_and_follows_the_reader(browser, sample, width):
    browser.open((sample.report / "index.html").as_uri(), width)
    browser.evaluate("document.querySelector('#build-cost h3').scrollIntoView()")
    browser.wait_for("document.querySelector('.menu .is-open').hash == '#build-cost'")
    box = browser.evaluate(
        "document.querySelector('.menu [aria-current]').getBoundingClientRect().toJSON()")
    assert 0 <= box["top"] < 900 and 0 <= box["left"] < box["right"] <= width
    assert browser.evaluate("""document.querySelector('.menu [aria-current]').textContent ==
      document.querySelector('#build-cost h3').textContent""")


def test_the_folder_brings_its_font(browser, server, sample):
    browser.open(server(sample.folder) + "/report/index.html")
    browser.wait_for("[...document.fonts].filter(font => font.status == 'loaded').length == 2")


def test_a_row_that_the_page_leaves_out_is_found_by_its_filter(browser, work):
    rows = "".join(f"case{i}x,{1000 - i},ms\n" for i in range(300))
    work.write("in/a.csv", "name,value,unit\n" + rows)
    work.run()
    page = work.text("report/index.html")
    absent = next(i for i in range(300) if f"case{i}x" not in page)
    browser.open((work.report / "index.html").as_uri())
    browser.evaluate("document.querySelector('#benchmarks .filter').focus()")
    browser.call("Input.insertText", text=f"case{absent}x")
    status = "document.querySelector('#benchmarks .filter-bar span')"
    assert "Look in all 300 rows" in browser.evaluate(f"{status}.textContent")

    browser.call("Emulation.setEmulatedMedia", media="print")
    assert browser.evaluate("document.querySelector('tr[hidden]').offsetHeight") > 0

    browser.open(browser.evaluate(f"{status}.querySelector('a').href"))
    (found,) = browser.evaluate("[...document.querySelectorAll('tbody tr:not([hidden])')]"
                                ".map(row => row.innerText)")
    assert f"case{absent}x" in found and str(1000 - absent) in found


def test_a_single_files_filter_goes_on_to_the_rows_left_out(browser, work):
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"case{i}x,{i},ms\n" for i in range(300)))
    work.run("in --single-file -o night.html --formats html")
    browser.open((work.folder / "night.html").as_uri())
    browser.evaluate("document.querySelector('#benchmarks .filter').focus()")
    browser.call("Input.insertText", text="case150x")
    browser.evaluate("document.querySelector('#benchmarks .filter-bar a').click()")
    (found,) = browser.evaluate("[...document.querySelectorAll(':target tbody tr:not([hidden])')]"
                                ".map(row => row.innerText)")
    assert "case150x" in found
