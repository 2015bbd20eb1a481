"""The schema's examples. The answers are made by the real code, from a game that is never saved."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from accounts.models import User
from games.engine.deal import deck_hash
from games.engine.history import Source
from games.engine.legal import legal_moves
from games.engine.rule_sets import house_rules
from games.models import Game, Invitation, Seat
from games.presenters.rulebook import rulebook
from games.presenters.summaries import describe_invitation, invite_preview, summary
from games.presenters.views import view_for

NOW = datetime(2027, 1, 4, 9, 30, tzinfo=UTC)
ADA = User(id=UUID("6f1c1d0e-8b1a-4c55-9a43-2f5a7b9c0d11"), name="Ada")


def lobby() -> Game:
    game = Game(
        id=UUID("0b9d5f3e-27c4-4e0a-b1d6-83a2c4e5f607"),
        revision=1,
        host=ADA,
        players=2,
        rule_set="classic",
        options=house_rules("classic", 2).to_dict(),
        turn_seconds=86400,
        pace_seconds=1.5,
        invite_code="K7MQ2XWD",
        created_at=NOW,
        active_at=NOW,
    )
    game.seated, game.invited = [Seat(number=0, user=ADA)], []
    return game


def game_after(moves: int) -> Game:
    game = lobby()
    game.seated.append(Seat(number=1, bot="normal", label="Bot 1"))
    pack = game.rules.full_deck()
    game.deck = [pack[index * 23 % len(pack)] for index in range(len(pack))]
    game.salt = "9c41e07ab2d35f68c0a7194be2d86f53"
    game.deck_hash = deck_hash(game.salt, game.deck)
    game.set_snapshot(game.first_snapshot())
    for _ in range(moves):
        snapshot = game.snapshot
        seat = snapshot.state.waiting_for[0]
        source = Source.BOT if game.seated[seat].bot else Source.PLAYER
        game.set_snapshot(snapshot.after(seat, legal_moves(snapshot.state, seat)[0], source, NOW))
    game.revision += 1 + moves
    game.deadline = NOW + timedelta(days=1)
    return game


LOBBY = view_for(lobby(), ADA)
DEALT = view_for(game_after(0), ADA)
PLAYING = view_for(game_after(4), ADA)
SUMMARY = summary(game_after(4), ADA)
RULEBOOK = {"sections": rulebook(lobby().rules)["sections"][2:3]}
INVITE = invite_preview(lobby(), None)
INVITATION = describe_invitation(
    Invitation(
        id=UUID("c2a7e915-40bd-4f36-8d21-5e9b0a6c7f38"), game=lobby(), sender=ADA, created_at=NOW
    )
)
