"""The fonts and forms that a page or a form may use. Those that use the same share one list."""

from collections.abc import Iterable
from typing import Any

from reportlab.pdfbase import pdfdoc


class Resources:
    """Belongs to one PDF. ReportLab would write a list into every page and every form."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._known: dict[frozenset[str], Any] = {}

    def with_forms(self, names: Iterable[str]) -> Any:
        """List the fonts, and these forms alone, so that a copied page brings no other along."""
        forms, document = frozenset(names), self._document
        if forms not in self._known:
            listed = pdfdoc.PDFDictionary({"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)})
            if forms:
                # As an object of its own, it is not parsed when the fonts are read back.
                listed["XObject"] = document.Reference(document.xobjDict(sorted(forms)))
            self._known[forms] = document.Reference(listed)
        return self._known[forms]
