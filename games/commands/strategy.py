"""Someone's own strategy: a Python file with `choose(view)`. The arena and `bot` both run it."""

import runpy
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import click
import orjson

Json: TypeAlias = dict[str, Any]
Choose: TypeAlias = Callable[[Json], object]


class StrategyFailed(click.ClickException):
    """The message says what its author needs to know."""


@cache
def load(file: str) -> Choose:
    # As when Python runs a script, the file may import its neighbours. They shadow no library.
    sys.path.append(str(Path(file).absolute().parent))
    try:
        choose: object = runpy.run_path(file, run_name=Path(file).stem).get("choose")
    except Exception as error:
        raise StrategyFailed(f"{file} does not load.\n{_trace(error, file)}") from None
    if not callable(choose):
        raise StrategyFailed(f"{file} has no function `choose(view)`.")
    return choose


def ask(file: str, view: Json) -> Json | None:
    """One of the view's `legal_moves`, or None to let a match or a cut-in go."""
    choose = load(file)
    try:
        chosen = choose(orjson.loads(orjson.dumps(view)))  # It may change its own copy.
    except (Exception, SystemExit) as error:
        raise StrategyFailed(f"{file} raised an exception.\n{_trace(error, file)}") from None
    if chosen is None and not view["my_turn"]:
        return None
    legal: list[Json] = view["legal_moves"]
    if isinstance(chosen, dict) and chosen in legal:
        return legal[legal.index(chosen)]
    if isinstance(chosen, dict) and _swaps_cards(chosen, view):
        return legal[0] | {"face_up": chosen["face_up"]}
    raise StrategyFailed(
        f"{file} returned {repr(chosen)[:200]}, which is not one of `legal_moves`: "
        + orjson.dumps(legal).decode()
    )


def _swaps_cards(chosen: Json, view: Json) -> bool:
    """`legal_moves` lists `ready` only with the cards as dealt, but any of the seat's will do."""
    listed, face_up = view["legal_moves"][0], chosen.get("face_up")
    if not (listed["type"] == chosen.get("type") == "ready" and isinstance(face_up, list)):
        return False
    seat = view["seats"][view["you"]]
    held = Counter(map(repr, seat["hand"] + seat["face_up"]))
    return len(face_up) == len(listed["face_up"]) and Counter(map(repr, face_up)) <= held


def _trace(error: BaseException, file: str) -> str:
    """It starts in the author's own code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != file:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
