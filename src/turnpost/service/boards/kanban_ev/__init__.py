"""Kanban EV in words, text and pictures."""

from turnpost.service.boards.board import Board
from turnpost.service.boards.kanban_ev.board import KanbanBoard

BOARD: Board = KanbanBoard()
