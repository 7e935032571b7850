"""Starts `jsoup-nb`. It stands outside the package so as to catch a Ctrl-C that comes while that is imported."""


def main() -> int:
    try:
        from jsoup_nb import cli
    except KeyboardInterrupt:
        return 130
    return cli.main()
