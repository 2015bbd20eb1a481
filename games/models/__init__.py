from games.models.analysis import Analysis, Mistake
from games.models.game import Game, OnAbsence, Status
from games.models.invitation import Invitation
from games.models.lead_up import LeadUp
from games.models.message import EMOTES, Message
from games.models.move import Move
from games.models.notice import Notice, NoticeType
from games.models.outage import Outage, Presence
from games.models.packed_log import PackedLog
from games.models.preferences import Preferences
from games.models.push import Cause, Delivery, ExpoTicket, Push, PushType, WebPushKey
from games.models.rating import Rating, RatingStep
from games.models.saved_rules import SavedRules
from games.models.seat import Autopilot, OutBy, Seat
from games.models.webhook import Webhook

__all__ = [
    "EMOTES",
    "Analysis",
    "Autopilot",
    "Cause",
    "Delivery",
    "ExpoTicket",
    "Game",
    "Invitation",
    "LeadUp",
    "Message",
    "Mistake",
    "Move",
    "Notice",
    "NoticeType",
    "OnAbsence",
    "OutBy",
    "Outage",
    "PackedLog",
    "Preferences",
    "Presence",
    "Push",
    "PushType",
    "Rating",
    "RatingStep",
    "SavedRules",
    "Seat",
    "Status",
    "WebPushKey",
    "Webhook",
]
