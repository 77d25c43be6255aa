import gc
import sys

# A short-lived command creates few cycles, so collections would only rescan the imported modules.
gc.disable()

from game.cli.main import run_command  # noqa: E402

exit_status = run_command(sys.argv[1:], "python3 -m game")
gc.freeze()  # the interpreter collects once more as it exits
sys.exit(exit_status)
