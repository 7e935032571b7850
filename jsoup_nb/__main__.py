"""`python -m jsoup_nb` is the `jsoup-nb` command."""

from jsoup_nb.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
