"""Measures the models on `test`, through the API."""
