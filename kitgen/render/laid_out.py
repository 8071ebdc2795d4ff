"""A document once it is laid out. It belongs to no PDF, so any number of them can take it."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from kitgen.art.style import Style
from kitgen.printing.paper import Size


class Content(NamedTuple):
    """What a page or a form draws. A form is a picture that a PDF stores once, for any page."""

    stream: bytes  # its operators, compressed
    boxes: str  # the entries that give its size, as PDF writes them
    forms: tuple[str, ...]  # the names of the forms that it draws


class Page(NamedTuple):
    content: Content
    owners: Sequence[int]  # for each marked piece of the content, its tag's place in the section
    bookmarks: Sequence[str]


class LaidOutSection(NamedTuple):
    pages: Sequence[Page]
    tags: str  # a template, from tags.write_template
    has_blank_back: bool = False  # as the last of its pages


class LaidOutDocument(NamedTuple):
    style: Style
    paper: Size
    sections: Sequence[LaidOutSection]
    forms: Mapping[str, Content]  # by name
    characters: Mapping[bool, Set[str]]  # that are set in bold (True), and that are not
