"""A seat's colour, the same on every board and page. It is always shown with the seat's number."""

# Told apart with the common kinds of colour blindness, and dark enough to carry white text.
SEAT_COLOURS = ("#0b63b6", "#b8480a", "#0a7a5c", "#8e3a9d")
