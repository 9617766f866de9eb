"""Baitlens: is this title bait, does the article back it, and how will the post do?"""

__version__ = "0.1.0"
