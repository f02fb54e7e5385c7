"""`python -m trichrome` is the `trichrome` command."""

from ._command import main

if __name__ == "__main__":
    raise SystemExit(main())
