"""Gathers articles, ranks their outlets, and lets people label them."""
