"""How each game is shown: in words, as text and as SVG, always from one seat's view."""
