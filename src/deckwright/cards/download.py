"""Fetching cards into the catalogues: Magic's from Scryfall, and Flesh and Blood's from the-fab-cube."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from importlib import metadata
from typing import TYPE_CHECKING

from deckwright.cards.bulk import read_objects
from deckwright.cards.catalogue import Catalogue, DamagedCatalogueError
from deckwright.cards.fab.importer import store_fab
from deckwright.cards.importer import Progress, store
from deckwright.cards.storing import ImportResult
from deckwright.errors import InputError

if TYPE_CHECKING:
    import httpx

_BULK_DATA_URL = "https://api.scryfall.com/bulk-data/oracle-cards"
# Its maintainers warn that the default branch, develop, can be broken.
_FAB_URL = "https://raw.githubusercontent.com/the-fab-cube/flesh-and-blood-cards/main/csvs/english/card.csv"


@dataclass(frozen=True, slots=True)
class _Service:
    name: str
    file: str

    @property
    def by_hand(self) -> str:
        return f"download {self.file} and run `deckwright cards import FILE`"

    @property
    def try_later(self) -> str:
        return f"The catalogue is unchanged. Try again later, or {self.by_hand}."


_SCRYFALL = _Service("Scryfall", "the Oracle Cards file from Scryfall's bulk data page")
_GITHUB = _Service("GitHub", "csvs/english/card.csv from the-fab-cube/flesh-and-blood-cards on GitHub")


def is_offline() -> bool:
    return os.environ.get("DECKWRIGHT_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def update_cards(*, progress: Progress | None = None) -> ImportResult:
    """Download every Magic card from Scryfall, unless the catalogue already holds today's file."""
    with _client(_SCRYFALL) as client:
        held = _held()
        url, edition, size = _bulk_data(_checked(client.get(_BULK_DATA_URL), _SCRYFALL))
        if edition in held:
            return held[edition]
        with client.stream("GET", url) as response:
            objects = read_objects(_chunks(_checked(response, _SCRYFALL), size, progress), url)
            return store(objects, url, edition=edition)


def update_fab_cards(*, progress: Progress | None = None) -> ImportResult:
    """Download every Flesh and Blood card from the-fab-cube's table."""
    with _client(_GITHUB) as client, client.stream("GET", _FAB_URL) as response:
        objects = read_objects(_chunks(_checked(response, _GITHUB), None, progress), _FAB_URL)
        return store_fab(objects, _FAB_URL, strict=False)


@contextmanager
def _client(service: _Service) -> Iterator["httpx.Client"]:
    if is_offline():
        raise InputError("DECKWRIGHT_OFFLINE forbids downloads", hint=f"Unset it, or {service.by_hand}.")
    import httpx

    headers = {"User-Agent": f"Deckwright/{metadata.version('deckwright')}", "Accept": "*/*"}
    try:
        with httpx.Client(headers=headers, timeout=30, follow_redirects=True) as client:
            yield client
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"the download from {service.name} failed ({str(error) or type(error).__name__})"
        raise InputError(cause, hint=service.try_later) from None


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


def _checked(response: "httpx.Response", service: _Service) -> "httpx.Response":
    if response.status_code == 429:
        # Scryfall may ban a client that carries on, so there is no retry.
        hint = "The catalogue is unchanged. Wait at least 30 seconds before you try again."
        raise InputError(f"{service.name} is limiting requests from this address (HTTP 429)", hint=hint)
    if response.status_code != 200:
        raise InputError(
            f"{service.name} answered HTTP {response.status_code} for {response.url}", hint=service.try_later
        )
    return response


def _bulk_data(response: "httpx.Response") -> tuple[str, str, int | None]:
    """The file's address, its edition and its size."""
    try:
        described = response.json()
        url, size = described["jsonl_download_uri"], described.get("compressed_size")
    except (ValueError, KeyError, TypeError):
        url = None
    if not isinstance(url, str) or not url.startswith(("https://", f"{response.url.scheme}://")):
        raise InputError("Scryfall's answer has no usable jsonl_download_uri", hint=_SCRYFALL.try_later)
    return url, str(described.get("updated_at") or url), size if isinstance(size, int) and size > 0 else None


def _chunks(response: "httpx.Response", size: int | None, progress: Progress | None) -> Iterator[bytes]:
    for chunk in response.iter_bytes():
        if progress:
            progress(response.num_bytes_downloaded, size)
        yield chunk
