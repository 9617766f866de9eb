"""What a ranking can be asked for. It imports nothing, so that `--help` stays quick."""

RANKED_SIGNALS = ("clickbait", "mismatch", "manipulation")
MEASURES = ("any", *RANKED_SIGNALS)
TOPICS = ("politics", "business", "health", "technology", "sport", "entertainment")
FEWEST_ITEMS = 200
