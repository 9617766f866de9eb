"""Keeps glibc from holding on to memory that the server no longer uses."""

import ctypes
import platform

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """By default each request's thread gets a heap of its own, which stays at its peak."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Loading the models leaves copies of their files behind as free space."""
    if _glibc:
        _glibc.malloc_trim(0)
