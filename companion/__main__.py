"""``python -m companion``: the same as the ``companion`` command."""

import sys

from companion.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
