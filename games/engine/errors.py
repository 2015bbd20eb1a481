class IllegalMove(Exception):
    """A move that the rules do not allow. `code` is stable; `detail` is for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Invalid(ValueError):
    """An invalid card, rule, deck or position. `pointer` is a JSON pointer to the fault."""

    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__(detail)
        self.pointer = pointer
        self.detail = detail
