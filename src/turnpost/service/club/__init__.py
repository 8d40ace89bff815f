"""What members do together beyond one game: the directory, open tables, ratings and leagues."""
