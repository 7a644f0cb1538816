"""Templates and themes."""

import re
import struct
import zlib

from harness import needs_font, tool

TIMES = "name,value,unit\nparse,{},s\nscan,1,s\n"


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    pixels = (b"\0" + b"\x80\x10\x40" * width) * height
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(pixels))
        + chunk(b"IEND", b"")
    )


def test_copied_templates_change_nothing_and_are_never_overwritten(work):
    work.write("in/a.csv", TIMES.format(1))
    work.run("init --templates look")
    work.run("report in -o plain")
    work.run("report in --templates look")
    assert work.snapshot() == work.snapshot("plain")
    work.write("look/footer.html", "mine")
    work.run("init --templates look")
    assert work.text("look/footer.html") == "mine"


def test_one_theme_governs_page_pdf_and_figures(work):
    needs_font("WenQuanYi Micro Hei")
    work.write("in/a.csv", TIMES.format(2))
    work.write("look/logo.png", png(60, 20))
    work.write(
        "look/theme.yaml",
        "font: WenQuanYi Micro Hei\npage_size: letter\nlogo: logo.png\n"
        'light: {series: ["#ff0000"]}\n',
    )
    work.write("look/footer.html", "<footer>{{title}} by our team</footer>")
    work.write("look/pdf-footer.xml", "<centre>Sheet {{page}}: {{title}}</centre>")
    work.run("report in --templates look --figures pdf --title 'A <b> & c'")
    page, pdf = work.text("report/index.html"), work.report / "report.pdf"
    assert (
        "A &lt;b&gt; &amp; c by our team" in page and 'src="logo.png"' in page and "#ff0000" in page
    )
    assert "--series1: #ff0000" in work.text("report/report.css")
    assert "Sheet 1: A <b> & c" in work.pdf_text() and "612 x 792" in tool("pdfinfo", pdf)
    assert re.search(r"image +60 +20", tool("pdfimages", "-list", pdf))
    for drawn in (pdf, *(work.report / "figures").glob("*.pdf")):
        assert "WenQuanYi" in tool("pdffonts", drawn)
        assert "1 0 0 rg" in tool("qpdf", "--qdf", drawn, "-")
