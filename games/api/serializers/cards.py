from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from config.lib.http.serializers import CharField, ListField
from games.engine.cards import Card, read_card
from games.engine.errors import Invalid

MAX_CARDS = 108


@extend_schema_field({"type": "string", "example": "TH"})
class CardField(CharField):
    def to_internal_value(self, data: Any) -> Card:
        try:
            return read_card(super().to_internal_value(data))
        except Invalid as error:
            raise serializers.ValidationError(error.detail, "invalid_card") from None


class CardsField(ListField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=CardField(), **kwargs)
        self.max_length = MAX_CARDS  # Given this way, the schema does not repeat it on every list.
