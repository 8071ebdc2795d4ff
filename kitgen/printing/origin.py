"""Where a kit was asked for, which decides what its host's sheets may refer to."""

from enum import StrEnum


class Origin(StrEnum):
    COMMAND = "command"  # the host has a folder of files, and a terminal
    MAKER = "maker"  # the host has the maker page, and its downloads
    SITE = "site"  # the host has only the links on an activity's page
