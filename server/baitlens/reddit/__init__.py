"""The user's own Reddit posts: read from dumps or the API, and kept for retraining."""
