"""Bärenpark in words, text and pictures."""

from turnpost.service.boards.barenpark.board import BarenparkBoard
from turnpost.service.boards.board import Board

BOARD: Board = BarenparkBoard()
