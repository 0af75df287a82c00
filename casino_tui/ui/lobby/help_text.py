"""The lobby's help."""

BALANCES = "Bankroll is for classic craps, chips for classic poker, wallet for the rest."
LOBBY_HELP = (
    (
        "Playing",
        "Choose a game and a table, and play. Everyone marked [x] sits down together, and takes "
        "turns at this keyboard. Each step is saved as it is played, so quit whenever you like. "
        "Every table has its own help, with its rules.",
    ),
    (
        "Three balances",
        "It is all play money, and no balance converts to another. The bankroll is for classic "
        "craps. Chips are for the three classic poker tables. The wallet is for every casino "
        "table, and can be refilled when it runs dry.",
    ),
    (
        "Records",
        "The lobby shows the classic records: wins and losses at craps, and wins, losses and "
        "folds at poker.",
    ),
)
