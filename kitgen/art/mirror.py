"""Turn a picture round for a right-to-left page: its parts change sides, and read as before."""

from weakref import WeakKeyDictionary

from kitgen.art.picture import Inset, Label, Mark, Picture

_MIRRORED = WeakKeyDictionary[Picture, Picture]()


def mirrored(picture: Picture) -> Picture:
    if picture.keeps_order:
        return picture
    if picture not in _MIRRORED:
        marks = [_opposite(mark, picture) for mark in picture.marks]
        _MIRRORED[picture] = Picture(picture.width, picture.height, marks, picture.shared)
    return _MIRRORED[picture]


def _opposite(mark: Mark, whole: Picture) -> Mark:
    if isinstance(mark, Label):
        return mark._replace(x=whole.width - mark.x - mark.width)
    if isinstance(mark, Inset):
        return mark._replace(
            picture=mirrored(mark.picture), x=whole.width - mark.x - mark.box.width
        )
    return Inset(Picture(whole.width, whole.height, [mark]), 0, 0, flipped=True)
