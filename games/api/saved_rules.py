from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import current_user
from accounts.api.idempotency import RepeatableView
from config.lib.http.examples import answers, asks, lists
from config.lib.http.paging import PageQuery, page_of, paginate
from config.lib.http.schema import problems
from config.lib.http.serializers import read_body
from config.lib.http.views import BaseView
from games.actions.saved_rules import delete_rules, replace_rules, save_rules
from games.api import examples
from games.api.serializers.rule_sets import SavedRuleSetRequest, SavedRuleSetSerializer
from games.api.serializers.rules import read_rules
from games.engine.rules import MIN_PLAYERS
from games.models import SavedRules
from games.presenters.rule_sets import describe_saved

_ASKED = {"name": "Friday night", "rule_set": "pub", "rules": {"chance": "stuck"}}
_EXAMPLE = describe_saved(
    SavedRules(id=UUID("3d8a6c52-91e7-4b0f-a4c3-7f1e2b5d9a60"), created_at=examples.NOW, **_ASKED)
)


def _read_saved(request: Request) -> dict[str, Any]:
    body: dict[str, Any] = {"rules": {}} | read_body(SavedRuleSetRequest, request)
    read_rules(body["rule_set"], MIN_PLAYERS, body["rules"])
    return body


class SavedRuleSetsView(BaseView):
    bot_methods = ()

    @extend_schema(
        operation_id="listSavedRuleSets",
        tags=["tables"],
        parameters=[PageQuery],
        responses=page_of(SavedRuleSetSerializer),
        examples=[lists(_EXAMPLE)],
    )
    def get(self, request: Request) -> Response:
        """The caller's own house rules, oldest first."""
        saved = current_user(request).saved_rules.all()
        return paginate(request, saved, "created_at", "id").response(describe_saved)

    @extend_schema(
        operation_id="saveRuleSet",
        tags=["tables"],
        request=SavedRuleSetRequest,
        responses={201: SavedRuleSetSerializer, **problems("forbidden")},
        examples=[asks(_ASKED), answers(_EXAMPLE)],
    )
    def post(self, request: Request) -> Response:
        """Keep house rules under a name. Saving the same twice is the same as once."""
        saved = save_rules(current_user(request), **_read_saved(request))
        return Response(describe_saved(saved), 201)


class SavedRuleSetView(RepeatableView):
    keyed_methods = ("DELETE",)

    @extend_schema(
        operation_id="replaceSavedRuleSet",
        tags=["tables"],
        request=SavedRuleSetRequest,
        responses=SavedRuleSetSerializer,
        examples=[asks(_ASKED), answers(_EXAMPLE)],
    )
    def put(self, request: Request, id: UUID) -> Response:
        """Replace the name, the rule set and the rules. No table changes."""
        saved = replace_rules(current_user(request), id, **_read_saved(request))
        return Response(describe_saved(saved))

    @extend_schema(operation_id="deleteSavedRuleSet", tags=["tables"], responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Forget these house rules. No table changes."""
        delete_rules(current_user(request), id)
        return Response(status=204)
