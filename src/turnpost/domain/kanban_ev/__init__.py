"""Kanban EV, by Vital Lacerda. Comments cite the rules by their numbers in docs/kanban-ev.md."""
