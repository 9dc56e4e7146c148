"""`python -m gridpath` runs the gridpath command."""

from ._command import main

if __name__ == "__main__":
    main()
