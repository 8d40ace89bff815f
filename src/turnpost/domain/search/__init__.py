"""Looking ahead, in any game: the strong bot, and the review of a finished game."""
