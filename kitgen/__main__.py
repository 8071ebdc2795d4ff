"""Start the command line."""

import gc
import io
import os
import sys


def main() -> None:
    # Importing, searching and laying out make many objects and little garbage, so collect seldom.
    gc.set_threshold(1_000_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # finding them reads every package
    from kitgen.cli import kitgen

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A pipe would otherwise get the system's code page, which may lack a pupil's letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        kitgen(prog_name="kitgen")
    finally:
        gc.freeze()  # or the interpreter sweeps them all again on its way out


if __name__ == "__main__":
    main()
