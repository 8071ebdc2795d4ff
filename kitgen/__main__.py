"""Run the command line as `python -m kitgen`."""

from kitgen.cli import main

main()
