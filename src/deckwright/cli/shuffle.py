"""`deckwright shuffle`."""

from typing import Annotated

from deckwright.cli.games import WHOLE, Flag
from deckwright.cli.output import Details, show
from deckwright.cli.saving import ChartFile, save_chart


def shuffle(
    *,
    size: Annotated[int, WHOLE] = 60,
    below: str = "0.5",
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
) -> None:
    """How many shuffles are enough?

    Args:
        size: How many cards.
        below: The distance from random that counts as enough.
        json: Print one JSON object.
    """
    from deckwright.studies.shuffle import shuffle as study

    result = study(size, below=below)
    show(result, json=json, details=details)
    save_chart(result, chart)
