"""`python -m flake8_tooldocs`."""

from flake8_tooldocs.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
