"""The learned numbers, as small tables. `training.py` writes them to weights.json."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel.layout import GRADES, LEARNED_POWERS

FILE = Path(__file__).with_name("weights.json")

# How many values each feature in `judgement.py` and `guess.py` can take.
STAGES = 6
THREATS = 7
PILES = 6
ANSWERS = 8
CLASSES = 4
SPLITS = 5
HISTORIES = 12

SHAPES = {
    "grade": (STAGES, GRADES),
    "grade_by_threat": (THREATS, GRADES),
    "power": (2, STAGES, len(LEARNED_POWERS)),
    "split": (STAGES, CLASSES, SPLITS),
    "weaker_held": (STAGES, CLASSES, 4),
    "left_in_hand": (STAGES, 3, 3, 4),
    "answer": (2, THREATS, ANSWERS),
    "answer_by_pile": (2, PILES, ANSWERS),
    "comeback": (STAGES, 3, 3),
    "run": (2, 3, 3),
    "goes_again": (STAGES, PILES, 3),
    "invert": (2, 7, 5),
    "pick_up": (STAGES, 3, 3, 4),
    "pick_up_by_threat": (THREATS, PILES),
    "pick_up_by_pairs": (STAGES, 4),
    "pass_up": (GRADES,),
    "kept": (HISTORIES, GRADES),
}
WEIGHTS = np.dtype([(name, np.float32, shape) for name, shape in SHAPES.items()])


def load() -> NDArray[np.void]:
    """An array of one record."""
    stored = json.loads(FILE.read_text())
    weights = np.zeros(1, WEIGHTS)
    for name, shape in SHAPES.items():
        weights[name] = np.reshape(stored[name], shape)
    return weights


def save(weights: NDArray[np.void]) -> None:
    lines = (
        f'"{name}": {json.dumps([round(float(x), 2) for x in weights[name].flat])}'
        for name in SHAPES
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
