"""Ways for a review to go wrong, in a module that the thinking process loads quickly."""

import os
import threading


def die(*_):
    os._exit(1)


def hang(*_):
    threading.Event().wait()


def divide_by_zero(*_):
    return 1 / 0
