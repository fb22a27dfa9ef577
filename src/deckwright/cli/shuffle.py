"""`deckwright shuffle`."""

from dataclasses import asdict
from typing import Annotated

from deckwright.cli.games import WHOLE, Flag, can_print, print_json
from deckwright.cli.saving import ChartFile, save_chart


def shuffle(
    *, size: Annotated[int, WHOLE] = 60, below: str = "0.5", json: Flag = False, chart: ChartFile = None
) -> None:
    """How many shuffles are enough?

    Args:
        size: How many cards.
        below: The distance from random that counts as enough.
        json: Print one JSON object.
    """
    from deckwright.studies.shuffle import shuffle as study
    from deckwright.views.shuffle import shuffle_text

    result = study(size, below=below)
    if json:
        print_json(asdict(result))
    else:
        print(shuffle_text(result, blocks=can_print("█")), flush=True)
    save_chart(result, chart)
