"""The tasks that run without being asked, and how many seconds apart."""

from turnpost.service.doorbell import READ_MAIL, SEND_MAIL

SWEEP = "turnpost.sweep"
POLL_MAILBOX = "turnpost.poll_mailbox"
PRUNE = "turnpost.prune"

SECONDS_APART = {
    # These two are woken as work arrives. Here they catch retries, and rings that were lost.
    SEND_MAIL: 2,
    READ_MAIL: 2,
    SWEEP: 5,
    POLL_MAILBOX: 15,
    PRUNE: 3600,
}
