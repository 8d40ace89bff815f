"""Processes that run beside the web server: Celery, the SMTP listener and the IMAP poller."""
