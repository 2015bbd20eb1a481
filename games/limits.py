from games.engine.plan import PLAN_IDLE_MOVES
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 14 * 86400
MAX_BANK_SECONDS = 14 * 86400
SLOW_TURN_SECONDS = 3600  # With turns this long or longer, nobody waits at the table.
DEFAULT_PACE_SECONDS = 1.5
MAX_PACE_SECONDS = 10
LOBBY_SECONDS = 7 * 86400
# With short turns, people expect to play at once. Quick match then holds a seat only while its
# owner keeps repeating the request.
QUICK_SEAT_SECONDS = 180
MISSED_TURNS_THAT_RESIGN = 3
MAX_QUIET_HOURS = 10
MAX_PLAN_MOVES = 1000
MIN_REMATCH_HOLD_SECONDS = 600
MAX_INVITED = 100
MAX_OPEN_GAMES = 500
MAX_SAVED_RULE_SETS = 100
MAX_STREAMS = 50
MAX_ATTENDED_TABLES = 2  # At which the server's moves go first for one person, at any one moment.
MAX_RECORD_MOVES = 5000  # Any game of this length exports to less than the default body limit.
DEFAULT_HISTORY_PAGE = 500
MAX_HISTORY_PAGE = 1000
MAX_ANALYSED_MOVES = 500
NOTICE_DAYS = 90
MAX_MESSAGE_LENGTH = 500
MAX_MESSAGES = 1000  # From one person in one game, so that nobody can use up another's.
VOID_GAMES_IN_A_DAY = 3
VOID_WAIT_SECONDS = 3600

# A leaderboard asks for rated games, different accounts met in them, and a recent game.
LEADERBOARD_GAMES = 10
LEADERBOARD_OPPONENTS = 5
LEADERBOARD_DAYS = 90

PUBLISHED = {
    "min_players": MIN_PLAYERS,
    "max_players": MAX_PLAYERS,
    "min_turn_seconds": MIN_TURN_SECONDS,
    "max_turn_seconds": MAX_TURN_SECONDS,
    "max_bank_seconds": MAX_BANK_SECONDS,
    "slow_turn_seconds": SLOW_TURN_SECONDS,
    "max_pace_seconds": MAX_PACE_SECONDS,
    "lobby_seconds": LOBBY_SECONDS,
    "quick_seat_seconds": QUICK_SEAT_SECONDS,
    "min_rematch_hold_seconds": MIN_REMATCH_HOLD_SECONDS,
    "invited": MAX_INVITED,
    "open_games": MAX_OPEN_GAMES,
    "saved_rule_sets": MAX_SAVED_RULE_SETS,
    "streams": MAX_STREAMS,
    "record_moves": MAX_RECORD_MOVES,
    "history_page_size": MAX_HISTORY_PAGE,
    "analysed_moves": MAX_ANALYSED_MOVES,
    "message_length": MAX_MESSAGE_LENGTH,
    "messages": MAX_MESSAGES,
    "void_games": VOID_GAMES_IN_A_DAY,
    "void_wait_seconds": VOID_WAIT_SECONDS,
    "quiet_hours": MAX_QUIET_HOURS,
    "plan_moves": MAX_PLAN_MOVES,
    "plan_idle_moves": PLAN_IDLE_MOVES,
    "missed_turns": MISSED_TURNS_THAT_RESIGN,
}

# A stream that is no more revisions behind than this resumes without queueing behind others.
SHORT_RESUME = 10
