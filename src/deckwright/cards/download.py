"""Fetching Scryfall's bulk file of cards into the catalogue."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import metadata
from typing import TYPE_CHECKING

from deckwright.cards.bulk import read_objects
from deckwright.cards.catalogue import Catalogue, DamagedCatalogueError
from deckwright.cards.importer import ImportResult, Progress, store
from deckwright.errors import InputError

if TYPE_CHECKING:
    import httpx

_BULK_DATA_URL = "https://api.scryfall.com/bulk-data/oracle-cards"
_BY_HAND = "download the Oracle Cards file from Scryfall's bulk data page and run `deckwright cards import FILE`"
_TRY_LATER = f"The catalogue is unchanged. Try again later, or {_BY_HAND}."


def is_offline() -> bool:
    return os.environ.get("DECKWRIGHT_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def update_cards(*, progress: Progress | None = None) -> ImportResult:
    """Download every Magic card from Scryfall, unless the catalogue already holds today's file."""
    if is_offline():
        raise InputError("DECKWRIGHT_OFFLINE forbids downloads", hint=f"Unset it, or {_BY_HAND}.")
    import httpx

    held = _held()
    headers = {"User-Agent": f"Deckwright/{metadata.version('deckwright')}", "Accept": "*/*"}
    try:
        with httpx.Client(headers=headers, timeout=30, follow_redirects=True) as client:
            url, edition, size = _bulk_data(_checked(client.get(_BULK_DATA_URL)))
            if edition in held:
                return held[edition]
            with client.stream("GET", url) as response:
                objects = read_objects(_chunks(_checked(response), size, progress), url)
                return store(objects, url, edition=edition)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"the download from Scryfall failed ({str(error) or type(error).__name__})"
        raise InputError(cause, hint=_TRY_LATER) from None


def _held() -> dict[str | None, ImportResult]:
    """The edition that needs no download, with the answer to give for it."""
    with suppress(DamagedCatalogueError):
        if catalogue := Catalogue.open():
            with closing(catalogue):
                catalogue.verify()
                notes = ("The catalogue is already up to date.",)
                result = ImportResult(path=str(catalogue.path), total=catalogue.size(), notes=notes)
                return {catalogue.edition(): result}
    return {}


def _checked(response: "httpx.Response") -> "httpx.Response":
    if response.status_code == 429:
        # Scryfall may ban a client that carries on, so there is no retry.
        hint = "The catalogue is unchanged. Wait at least 30 seconds before you try again."
        raise InputError("Scryfall is limiting requests from this address (HTTP 429)", hint=hint)
    if response.status_code != 200:
        raise InputError(f"Scryfall answered HTTP {response.status_code} for {response.url}", hint=_TRY_LATER)
    return response


def _bulk_data(response: "httpx.Response") -> tuple[str, str, int | None]:
    """The file's address, its edition and its size."""
    try:
        described = response.json()
        url, size = described["jsonl_download_uri"], described.get("compressed_size")
    except (ValueError, KeyError, TypeError):
        url = None
    if not isinstance(url, str) or not url.startswith(("https://", f"{response.url.scheme}://")):
        raise InputError("Scryfall's answer has no usable jsonl_download_uri", hint=_TRY_LATER)
    return url, str(described.get("updated_at") or url), size if isinstance(size, int) and size > 0 else None


def _chunks(response: "httpx.Response", size: int | None, progress: Progress | None) -> Iterator[bytes]:
    for chunk in response.iter_bytes():
        if progress:
            progress(response.num_bytes_downloaded, size)
        yield chunk
