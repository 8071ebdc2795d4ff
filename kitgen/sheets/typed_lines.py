"""Text that a host is to type or paste, such as a command."""

from functools import partial

from kitgen.art.fonts import is_plain
from kitgen.art.lettering import text_box
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Lettering, Paragraph
from kitgen.wording.command_line import escape_signs

SIZE = 9
MOST_WORDS = 200  # in one block, since a block cannot turn a page


def typed_lines(style: Style, sentence: str, typed: str) -> list[Block]:
    """Set it apart from its sentence, left to right, and so that a copy of it is one line."""
    words = escape_signs(typed, is_plain).split(" ")
    parts = (" ".join(words[n : n + MOST_WORDS]) for n in range(0, len(words), MOST_WORDS))
    return [
        Paragraph(sentence, SIZE, "quiet", spaced=not typed, leads_on=bool(typed)),
        *(Lettering(partial(text_box, style, p, size=SIZE), spoken=p) for p in parts if p),
    ]
