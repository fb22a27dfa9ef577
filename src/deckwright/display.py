"""Lets a notebook show a result. Studies may not import views, so the package's root supplies the renderer."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    """The base of every public result."""

    __slots__ = ()
    _as_html: ClassVar[Callable[["Shown"], str]]

    def _repr_html_(self) -> str:
        return Shown._as_html(self)
