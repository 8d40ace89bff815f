"""Use cases on games. Every change to one goes through `acting.act`."""
