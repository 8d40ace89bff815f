"""The key to the local mailbox page, which shows everybody's mail."""

import hmac

from turnpost.service.settings import Settings


def mailbox_key(settings: Settings) -> str:
    return hmac.new(settings.secret_key.encode(), b"mailbox", "sha256").hexdigest()[:32]


def mailbox_link(settings: Settings) -> str:
    return f"{settings.base_url}/mailbox?key={mailbox_key(settings)}"
