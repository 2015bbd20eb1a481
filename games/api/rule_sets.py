from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.http.examples import answers, asks
from config.lib.http.paging import Page
from config.lib.http.serializers import read_body
from config.lib.http.throttles import throttle
from config.lib.http.views import PublicView
from games.api import examples
from games.api.serializers.rule_sets import (
    DescribedRulesSerializer,
    DescribeRulesRequest,
    RuleSetPageSerializer,
)
from games.api.serializers.rules import read_rules
from games.engine.rule_sets import house_rules
from games.presenters.options import describe_options
from games.presenters.rule_sets import describe_house_rules, describe_rule_sets

_PAGE = {"results": describe_rule_sets()[:1], "next": None, "next_cursor": None}
_CHANGES = {"never_on": {"T": ["7"]}, "cut_in": True}
_DESCRIBED = describe_house_rules("wild", house_rules("wild", 2, _CHANGES), 2)


class RuleSetsView(PublicView):
    @extend_schema(
        operation_id="listRuleSets",
        tags=["tables"],
        responses=RuleSetPageSerializer,
        examples=[answers({**_PAGE, "options": describe_options()[:3]})],
    )
    def get(self, request: Request) -> Response:
        """Each rule set and each option, with the words that a form needs."""
        response = Page(describe_rule_sets()).response()
        response.data["options"] = describe_options()
        return response


class DescribeRulesView(PublicView):
    throttle_classes = (throttle("visits"),)

    @extend_schema(
        operation_id="describeRules",
        tags=["tables"],
        request=DescribeRulesRequest,
        responses=DescribedRulesSerializer,
        examples=[
            asks({"rule_set": "wild", "rules": _CHANGES}),
            answers(_DESCRIBED | {"rulebook": examples.RULEBOOK}),
        ],
    )
    def post(self, request: Request) -> Response:
        """Check house rules, and word them and their differences. Nothing is stored."""
        body = read_body(DescribeRulesRequest, request)
        rules = read_rules(body["rule_set"], body["players"], body.get("rules"))
        return Response(describe_house_rules(body["rule_set"], rules, body["players"]))
