"""Checks whole files: read a table, check its rows in chunks, write it with the results."""
