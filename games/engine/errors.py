class IllegalMove(Exception):
    """A move that the rules do not allow. `code` is stable; `detail` is for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Invalid(ValueError):
    """A card, rule, deck or position that cannot be. `pointer` is a JSON pointer into it."""

    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__(detail)
        self.pointer = pointer
        self.detail = detail
