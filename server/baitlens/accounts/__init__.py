"""Judges whether Reddit and Weibo accounts are bots."""
