"""Lets `python -m deckwright` stand in for the `deckwright` command."""

from deckwright.cli.main import main

if __name__ == "__main__":
    main()
