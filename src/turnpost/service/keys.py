"""Random names and secrets."""

import base64
import secrets


def random_key(length: int) -> str:
    """Lower-case letters and digits, five bits each: mail clients may change an address's case."""
    return base64.b32encode(secrets.token_bytes(length)).decode().lower()[:length]
