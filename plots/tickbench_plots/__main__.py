"""Entry point, for both `python3 -m tickbench_plots` and `python3 path/to/tickbench_plots`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:
        # Run as a folder, Python searches the package itself rather than the folder holding it.
        sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from tickbench_plots.cli import main

    sys.exit(main(sys.argv[1:]))
