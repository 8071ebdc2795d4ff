"""The ways in which a sheet can be shared out among a kit's tables."""

from collections.abc import Iterator

from kitgen.printing.plan import Table, joined_variant, variant_options
from kitgen.puzzle.sheet import Part


def one_for_each_size(whole: Part) -> Iterator[Part]:
    """Give the tables that have large print a file of their own."""
    for size in sorted({table.variant for table in whole.tables}):
        tables = tuple(table for table in whole.tables if table.variant == size)
        yield whole._replace(
            tables=tables, options=variant_options(whole.options, size), variant=size
        )


def a_copy_for_each_table(whole: Part) -> Iterator[Part]:
    """In a class each group has a table, and a spare sheet has none. Otherwise there is one."""
    for part in one_for_each_size(whole):
        in_use = tuple(table for table in part.tables if table.group)
        if tables := in_use if whole.is_for_a_class else part.tables[:1]:
            yield part._replace(tables=tables, copies=len(tables))


def a_copy_for_each_reader(whole: Part) -> Iterator[Part]:
    """Give each table a copy, and each pupil with another language one in that."""
    for part in a_copy_for_each_table(whole):
        if sharing := tuple(table for table in part.tables if not table.own_language):
            yield part._replace(tables=sharing, copies=len(sharing))
        for code in sorted({code for table in part.tables for code in table.readers}):
            each = tuple(table for table in part.tables for read in table.readers if read == code)
            yield _in_language(part, each, code)._replace(copies=len(each))


def one_for_each_language(whole: Part) -> Iterator[Part]:
    """Give those who play alone in another language a file of their own."""
    for part in one_for_each_size(whole):
        for code in sorted({table.own_language for table in part.tables}):
            alike = tuple(table for table in part.tables if table.own_language == code)
            yield _in_language(part, alike, code)


def _in_language(part: Part, tables: tuple[Table, ...], code: str) -> Part:
    variant = joined_variant(part.variant, code)
    return part._replace(tables=tables, language=code or part.language, variant=variant)
