"""Looking back: the history, replays with their review, records and the leaderboard."""
