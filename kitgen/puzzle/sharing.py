"""The ways in which a sheet can be shared out among a kit's tables."""

from collections.abc import Iterator

from kitgen.printing.plan import Table, joined_variant, variant_options
from kitgen.puzzle.sheet import Occasion, Share


def one_for_all(occasion: Occasion) -> Iterator[Share]:
    yield Share(occasion.tables, occasion.options, occasion.options.language)


def one_for_each_size(occasion: Occasion) -> Iterator[Share]:
    """Give the tables that have large print a file of their own."""
    for size in sorted({table.variant for table in occasion.tables}):
        tables = tuple(table for table in occasion.tables if table.variant == size)
        options = variant_options(occasion.options, size)
        yield Share(tables, options, options.language, variant=size)


def a_copy_for_each_table(occasion: Occasion) -> Iterator[Share]:
    """In a class each group has a table, and a spare sheet has none. Otherwise there is one."""
    for share in one_for_each_size(occasion):
        in_use = tuple(table for table in share.tables if table.group)
        if tables := in_use if occasion.is_a_class else share.tables[:1]:
            yield share._replace(tables=tables, copies=len(tables))


def a_copy_for_each_reader(occasion: Occasion) -> Iterator[Share]:
    """Give each table a copy, and each pupil with another language one in that."""
    for share in a_copy_for_each_table(occasion):
        if sharing := tuple(table for table in share.tables if not table.own_language):
            yield share._replace(tables=sharing, copies=len(sharing))
        for code in sorted({code for table in share.tables for code in table.readers}):
            each = tuple(table for table in share.tables for read in table.readers if read == code)
            yield _in_language(share, each, code)._replace(copies=len(each))


def one_for_each_language(occasion: Occasion) -> Iterator[Share]:
    """Give those who play alone in another language a file of their own."""
    for share in one_for_each_size(occasion):
        for code in sorted({table.own_language for table in share.tables}):
            alike = tuple(table for table in share.tables if table.own_language == code)
            yield _in_language(share, alike, code)


def _in_language(share: Share, tables: tuple[Table, ...], code: str) -> Share:
    variant = joined_variant(share.variant, code)
    return share._replace(tables=tables, language=code or share.language, variant=variant)
