"""Games as files: export and import."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from config.lib.http.examples import answers, asks
from config.lib.http.pools import Pool
from config.lib.http.schema import problems
from config.lib.http.throttles import throttle
from games.actions.records import delete_import, import_record
from games.api import examples
from games.api.idempotency import GameCallView
from games.api.serializers.games import GameSerializer
from games.api.serializers.records import GameRecordSerializer, read_record
from games.api.visitors import KEY, SharedView, open_game
from games.engine.history import Source
from games.engine.moves import Move, MoveType
from games.engine.record import Occupant, Record, Step
from games.engine.rule_sets import house_rules
from games.queries.access import check_finished
from games.queries.replays import record_of

_EXAMPLE = Record(
    rule_set="classic",
    rules=house_rules("classic", 2),
    seats=[Occupant("Ada", None), Occupant("Bot 1", "normal")],
    deck=None,
    salt=None,
    position={"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]},
    moves=[Step(0, Move(MoveType.PLAY, ("5H",)), Source.PLAYER, examples.NOW)],
    places=[1, 2],
)


class ExportView(SharedView):
    pools = {"GET": Pool.HISTORY}

    @extend_schema(
        operation_id="exportGame",
        tags=["replays"],
        parameters=[KEY],
        responses={200: GameRecordSerializer, **problems("not_finished")},
        examples=[answers(_EXAMPLE.to_dict())],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game's record, with the deck and the salt behind its `deck_hash`."""
        with open_game(request, id) as (game, _):
            check_finished(game, "An export")
            file_name = {"Content-Disposition": f'attachment; filename="palace-{game.pk}.json"'}
            return Response(record_of(game).to_dict(), headers=file_name)


class ImportView(GameCallView):
    status = 201
    pools = {"POST": Pool.IMPORTS}
    throttle_classes = (throttle("imports"),)

    @extend_schema(
        operation_id="importGame",
        tags=["replays"],
        request=GameRecordSerializer,
        responses={201: GameSerializer, **problems("not_found")},
        examples=[asks(_EXAMPLE.to_dict()), answers(examples.DEALT)],
    )
    def post(self, request: Request) -> Response:
        """Check a record move by move, and store it as the caller's finished, unrated game."""
        return self.answer(request, import_record(current_user(request), read_record(request.body)))


class ImportedGameView(RepeatableView):
    @extend_schema(
        operation_id="deleteImport",
        tags=["replays"],
        responses={204: None, **problems("forbidden")},
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete a game that the caller imported, with its analyses and its share link."""
        delete_import(id, current_user(request))
        return Response(status=204)
