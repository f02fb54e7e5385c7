"""The `trichrome` command, which is in the extension module.

A backend that cannot be interrupted runs in a worker process, which is this file as a script. So
that a worker starts quickly, it then imports the extension module alone, and not the package.
"""

import sys

WORKER = (sys.executable, ["-S", __file__])


def main() -> int:
    """Run the command with the arguments of this process, and return its exit code."""
    if __package__:
        from ._native import command_line
    else:
        sys.path.insert(0, __file__.removesuffix("_command.py"))
        command_line = __import__("_native").command_line
    return command_line(WORKER, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
