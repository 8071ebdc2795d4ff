"""What the maker page calls the things that a host's sheet points to. The page is in English."""

from kitgen.printing.plan import SheetKind

DOWNLOADS = {
    SheetKind.PLAYERS_JOB: "The players' pages",
    SheetKind.HOSTS_JOB: "Your guide, key and hints",
    SheetKind.SLIDES: "Slides for the board",
}
CONTROLS = {
    "back_offset": "Shift the backs",
    "card_size": "Card size",
    "deal": "Deal",
    "dealing_order": "Cards in dealing order",
    "easy": "Easy",
    "hard": "Hard",
    "layout": "A layout of your own",
    "mark": "Mark the record",
    "medium": "Medium",
    "reprint": "Reprint a sheet",
    "seed": "Shuffle word",
}
