#!/usr/bin/python3
"""Takes the README's pictures, docs/report.png, cause.png and site.png, from the samples.

Run it after a change to how the first screen of a report or a site looks. It needs Chromium.
"""

import base64
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))
from browser import CHROMIUM, Browser, find_program  # noqa: E402

WIDTH, MARGIN, SCALE = 1240, 24, 1.5  # in CSS pixels, and the picture's pixels for each


def capture(browser: Browser, page: Path, first: str, last: str, sides: str) -> Image.Image:
    """From the top of one selector's element to the bottom of another's, as wide as a third's."""
    browser.open(page.as_uri(), WIDTH)
    browser.wait_for("document.fonts.status == 'loaded'")
    top, bottom, width = (
        browser.evaluate(f"document.querySelector('{each}').getBoundingClientRect().toJSON()")
        for each in (first, last, sides))
    y = max(0, top["top"] - MARGIN)
    clip = {"x": width["left"] - MARGIN, "y": y, "width": width["width"] + 2 * MARGIN,
            "height": bottom["bottom"] + 11 - y, "scale": SCALE}
    shot = browser.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
    return Image.open(io.BytesIO(base64.b64decode(shot["data"])))


def save(name: str, *parts: Image.Image) -> None:
    """The parts stand one above the other, with a grey line between them."""
    gap, top = 12, 0
    size = parts[0].width, sum(part.height + gap for part in parts) - gap
    picture = Image.new("RGB", size, "#d5d8dd")
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height + gap
    picture.quantize(256, dither=0).save(ROOT / "docs" / name, optimize=True)


def write_samples(folder: Path) -> None:
    night = [ROOT / "build" / "benchfolio", "samples", "--date", "2025-12-01T02:00:00Z",
             "--commit", "4f1c9ab", "--quiet", "-o"]
    history = shutil.copytree(ROOT / "samples" / "history", folder / "history")
    for command in ([*night, folder / "report"], [*night, folder / "cause", "--history", history],
                    [ROOT / "tools" / "make_sample_site.py", folder / "site"]):
        subprocess.run(list(map(str, command)), cwd=ROOT, check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_samples(folder)
        browser = Browser(find_program(CHROMIUM), folder / "profile")
        try:
            browser.call("Emulation.setScrollbarsHidden", hidden=True)
            save("report.png",
                 capture(browser, folder / "report/index.html", "h1", "#summary ul", "main"))
            save("cause.png", capture(browser, folder / "cause/index.html", "h1",
                                      "#summary .table:last-of-type", "main"))
            result = next((folder / "site/results").glob("decode-*.html"))
            save("site.png",
                 capture(browser, folder / "site/index.html", "nav", "#regressions", "main"),
                 capture(browser, result, "nav", ".figures", "main"))
        finally:
            browser.close()


if __name__ == "__main__":
    main()
