"""Notices in Discord, Slack, Telegram, LINE and ntfy. Only a worker imports this package."""
