from games.engine.history import Snapshot
from games.models import Mistake
from games.presenters.views import Json, past_view
from games.queries.access import Viewer


def describe_mistake(mistake: Mistake) -> Json:
    game, decision = mistake.seat.game, mistake.decision
    stored, revision = mistake.chosen_from
    before = Snapshot.from_dict(game.rules, stored)
    viewer = Viewer(mistake.seat.number, own=not game.imported)
    return {
        "game": game.pk,
        "version": mistake.version,
        "view": past_view(game, before, revision, viewer, options=True),
        "move": decision["move"],
        "best_move": decision["best_move"],
        # A mistake from before there were good moves gains them when its analysis is redone.
        "good_moves": decision.get("good_moves", [decision["best_move"]]),
        "goal": decision["goal"],
        "cost": round(decision["best_chance"] - decision["chance"], 3),
        "solved": mistake.solved,
    }
