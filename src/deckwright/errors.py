"""The one error that means "the user must fix this"."""


class InputError(ValueError):
    """Input that cannot be used: where it is, what is wrong and what to try."""

    def __init__(
        self, cause: str, *, file: str | None = None, line: int | None = None, hint: str | None = None
    ) -> None:
        self.cause = cause
        self.file = file
        self.line = line
        self.hint = hint
        place = ", ".join(part for part in (file, line and f"line {line}") if part)
        message = f"{place}: {cause}" if place else cause
        super().__init__(f"{message}\n{hint}" if hint else message)
