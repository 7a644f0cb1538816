"""Reads the pages that benchfolio wrote, without a browser."""

import html.parser
from urllib.parse import unquote, urlsplit


class Page(html.parser.HTMLParser):
    """`tables` maps a table's id to its rows of cell texts; `links` are (text, address)."""

    def __init__(self, path):
        super().__init__()
        self.path, self.ids, self.addresses, self.links, self.tables = path, set(), [], [], {}
        self.text, self.rows, self.starts = "", None, {}
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        self.addresses += [attributes[key] for key in ("href", "src", "action")
                           if key in attributes]
        self.starts[tag] = len(self.text)
        if tag == "figure":
            self.rows = self.tables[attributes["id"]] = []
        elif tag == "tr":
            self.rows.append([])

    def handle_endtag(self, tag):
        if tag not in ("td", "th", "a"):
            return
        text = " ".join(self.text[self.starts[tag]:].split())
        if tag == "a":
            self.links.append((text, self.addresses[-1]))
        else:
            self.rows[-1].append(text)

    def handle_data(self, data):
        self.text += data

    def table(self, name):
        header, *rows = self.tables[name]
        return [dict(zip(header, row)) for row in rows]

    def address_of(self, text):
        return next(address for words, address in self.links if words.startswith(text))

    def target(self, address):
        path = unquote(urlsplit(address).path)
        return (self.path.parent / path).resolve() if path else self.path

    def follow(self, text):
        return Page(self.target(self.address_of(text)))


def crawl(start):
    """The pages that links lead to from `start`, by path. Every link must lead somewhere."""
    pages, waiting, anchors = {}, [start.resolve()], []
    while waiting:
        path = waiting.pop()
        if path in pages:
            continue
        page = pages[path] = Page(path)
        for address in page.addresses:
            if address.startswith(("https://", "data:")):
                continue
            target = page.target(address)
            assert not address.startswith("/") and target.is_file(), f"{path}: {address}"
            if target.suffix == ".html":
                waiting.append(target)
            if "#" in address:
                anchors.append((path, target, urlsplit(address).fragment))
    assert [entry for entry in anchors if entry[2] not in pages[entry[1]].ids] == []
    return pages
