"""Turn a picture round for a right-to-left page: its parts change sides, and read as before."""

from weakref import WeakKeyDictionary

from kitgen.art.picture import Inset, Label, Mark, Picture

_MIRRORED = WeakKeyDictionary[Picture, Picture]()


def mirror_picture(picture: Picture) -> Picture:
    if picture.keeps_order:
        return picture
    if picture not in _MIRRORED:
        marks = [_mirror_mark(mark, picture) for mark in picture.marks]
        _MIRRORED[picture] = Picture(picture.width, picture.height, marks, picture.shared)
    return _MIRRORED[picture]


def _mirror_mark(mark: Mark, whole: Picture) -> Mark:
    if isinstance(mark, Label):
        return mark._replace(x=whole.width - mark.x - mark.width)
    if isinstance(mark, Inset):
        return mark._replace(
            picture=mirror_picture(mark.picture), x=whole.width - mark.x - mark.box.width
        )
    return Inset(Picture(whole.width, whole.height, [mark]), 0, 0, flipped=True)
