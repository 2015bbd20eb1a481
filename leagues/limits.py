MAX_ENTRANTS = 200
MAX_ROUNDS = 20
MAX_TABLE_SIZE = 5  # `scoring.POINT` depends on it.
MAX_OPEN_LEAGUES = 20  # Unfinished ones that a user organises or is active in.

PUBLISHED = {
    "league_entrants": MAX_ENTRANTS,
    "league_rounds": MAX_ROUNDS,
    "league_table_size": MAX_TABLE_SIZE,
    "open_leagues": MAX_OPEN_LEAGUES,
}
