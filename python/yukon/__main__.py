"""`python -m yukon`."""

from yukon.cli import main

if __name__ == "__main__":
    main()
