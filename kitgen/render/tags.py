"""The tags of a section, which tell a screen reader what each piece of a page is."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Tag:
    """An element of the tree. It joins its parent once drawn, so a trial layout leaves none."""

    role: str
    parent: "Tag | None"
    entries: str = ""  # more of its dictionary, as PDF writes it
    kids: list[str] = field(default_factory=list)  # as the template writes them
    place: int | None = None  # among the section's tags, once it has joined
    page: int | None = None  # of the section, on which its own content starts


def add_child(parent: Tag | None, role: str, entries: str = "") -> Tag | None:
    """Make a tag beneath another. None stands for an artifact, and all within one is too."""
    return parent and Tag(role, parent, entries)


def make_section_tag() -> Tag:
    return Tag("Sect", None, "{language}")


def write_template(tags: Sequence[Tag]) -> str:
    """Write a line for each tag, with gaps for the numbers that only a PDF can give."""
    lines = []
    for tag in tags:
        parent = tag.parent.place if tag.parent else "top"
        page = "" if tag.page is None else f"/Pg {{pages[{tag.page}]}} 0 R"
        kids = f"/K[{' '.join(tag.kids)}]" if tag.kids else ""
        lines.append(f"<</S/{tag.role}/P {{{parent}}} 0 R{page}{tag.entries}{kids}>>\n")
    return "".join(lines)


class TagTree:
    def __init__(self) -> None:
        self.tags: list[Tag] = []  # in the order that they joined

    def join(self, tag: Tag) -> int:
        """Put a tag in the tree, with its ancestors, if it is not there yet. Give its place."""
        if tag.place is None:
            if tag.parent:
                self.join(tag.parent)
                tag.parent.kids.append(f"{{{len(self.tags)}}} 0 R")
            tag.place = len(self.tags)
            self.tags.append(tag)
        return tag.place

    def add_content(self, tag: Tag, page: int, mark: int) -> int:
        """Give a marked piece of a page to a tag, and give that tag's place."""
        if tag.page in (None, page):
            tag.page = page
            tag.kids.append(str(mark))
        else:
            tag.kids.append(f"<</Type/MCR/Pg {{pages[{page}]}} 0 R/MCID {mark}>>")
        return self.join(tag)
