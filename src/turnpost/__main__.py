"""`python -m turnpost` is the `turnpost` command."""

from turnpost.service.cli import main

main(prog_name="turnpost")
