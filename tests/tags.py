"""Read a PDF's structure tree as a screen reader would, and check it against the pages."""

import re
from collections import defaultdict
from dataclasses import dataclass

from pages import open_lettering
from pypdf import PdfReader

# What opens or closes a marked piece, or paints.
OPERATOR = re.compile(
    r"(?P<opening><</MCID (?P<mark>\d+)>>BDC|BDC|/\w+ BMC)|(?<!\S)(EMC|Tj|TJ|S|f|B|Do)(?!\S)"
)


@dataclass
class Element:
    role: str
    alt: str | None
    attributes: dict
    kids: list
    text: str
    pages: set

    def find(self, role):
        """List the elements of a role, or of several that a pattern matches, in reading order."""
        found = [self] if re.fullmatch(role, self.role) else []
        return found + [element for kid in self.kids for element in kid.find(role)]


def read_marked_text(pdf):
    words = defaultdict(str)
    with open_lettering(pdf) as document:
        for number, page in enumerate(document.pages):
            for sign in page.chars:
                words[number, sign["mcid"]] += sign["text"]
    return words


def structure(pdf, with_text=True):
    """Give the tree's top element, insisting that it and the pages agree on every piece."""
    reader = PdfReader(pdf)
    words = read_marked_text(pdf) if with_text else defaultdict(str)  # reading it is slow
    pages = {page.indirect_reference.idnum: number for number, page in enumerate(reader.pages)}
    top = reader.root_object["/StructTreeRoot"]
    numbers = top["/ParentTree"]["/Nums"]
    owners, claimed = dict(zip(numbers[::2], numbers[1::2], strict=True)), []

    def element(reference, parent):
        node, kids, text, first = reference.get_object(), [], "", len(claimed)
        assert node.raw_get("/P").idnum == parent.idnum
        held = node.get("/K", [])
        for kid in held if isinstance(held, list) else [held]:
            if not isinstance(kid, int) and "/S" in kid.get_object():
                kids.append(element(kid, reference))
                text += f"{kids[-1].text} "
                continue
            holder, mark = (node, kid) if isinstance(kid, int) else (kid, kid["/MCID"])
            page = pages[holder.raw_get("/Pg").idnum]
            assert owners[reader.pages[page]["/StructParents"]][mark].idnum == reference.idnum
            claimed.append((page, mark))
            text += words[page, mark]
        text = node.get("/Alt") or node.get("/ActualText") or " ".join(text.split())
        on = {page for page, _ in claimed[first:]}
        return Element(node["/S"][1:], node.get("/Alt"), node.get("/A", {}), kids, text, on)

    whole = element(top.raw_get("/K"), reader.root_object.raw_get("/StructTreeRoot"))
    marked = [(number, mark) for number, page in enumerate(reader.pages) for mark in marks(page)]
    assert sorted(claimed) == sorted(marked)
    return whole


def marks(page):
    """List a page's marked pieces, insisting that all other ink is an artifact."""
    operators = re.sub(r"\((\\.|[^)])*\)", " ", page.get_contents().get_data().decode("latin-1"))
    depth = 0
    for found in OPERATOR.finditer(operators):
        if found["opening"]:
            assert depth == 0 and (found["mark"] or found["opening"] == "/Artifact BMC")
            depth = 1
        else:
            assert depth == 1
            depth = 0 if found[0] == "EMC" else 1
        if found["mark"]:
            yield int(found["mark"])
    assert depth == 0
