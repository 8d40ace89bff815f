"""Ways for a review to go wrong, in a module that the thinking process loads quickly."""

import os


def die(*_):
    os._exit(1)


def divide_by_zero(*_):
    return 1 / 0
