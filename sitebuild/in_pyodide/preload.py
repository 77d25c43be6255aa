"""Imports the game into the interpreter whose memory becomes the snapshot."""

import gc
import importlib
import marshal
import random
import sys
import unicodedata
import zipimport
from importlib.machinery import ModuleSpec
from types import ModuleType


class MemoryImporter:
    """Imports bytecode held in the snapshot, so the page needs no library of files."""

    def __init__(self, bytecode: dict[str, bytes]) -> None:
        self.bytecode = bytecode
        self.packages = {name.rpartition(".")[0] for name in bytecode}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.bytecode:
            return None
        return ModuleSpec(name, self, is_package=name in self.packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self.bytecode[module.__name__]), vars(module))


def _fill_caches() -> None:
    from game.odds.standard_openings import precompute_standard_openings
    from game.view.board_overlay import draw_board_background

    precompute_standard_openings()
    draw_board_background("darts")
    draw_board_background("archery")
    _run_first_rolls()


def _run_first_rolls() -> None:
    """Run the start of a match, so that the snapshot has its type hints resolved and its caches filled."""
    from game.app.model import Environment, Model
    from game.match.state import Match
    from game.record.history import History
    from game.rules.setup import make_setup
    from game.screens.play.frame import render_record_regions, render_regions
    from game.screens.play.speech import AnnouncementComposer
    from game.screens.play.throwing import throw_dice
    from game.session.update import update_model
    from game.storage.documents import Documents
    from game.storage.preferences import Preferences
    from game.storage.saves import Save, parse_save, serialize_save
    from game.view.board_overlay import draw_overlay

    environment = Environment(random.Random(0), 0)
    model = Model(Match("", History(make_setup({})), 0), environment, Preferences(), Documents())
    for _ in range(4):
        render_regions(model, (0.5, 0.5), is_embed=False)
        render_record_regions(model.match)
        draw_overlay(model.match.history)
        AnnouncementComposer().compose(model, None)
        parse_save("", serialize_save(Save(model.match)))
        model = update_model(model, throw_dice(), environment)


def check_attributes_exist(dotted_names: list[str]) -> None:
    for name in dotted_names:
        module, _, attribute = name.rpartition(".")
        if not hasattr(sys.modules[module], attribute):
            raise ImportError(f"The game uses {name}, which the page's Python lacks. See docs/build.md.")


def preload_program(program_path: str) -> None:
    with open(program_path, "rb") as file:  # noqa: PTH123 (the page has no pathlib)
        module_names, required_attributes, bytecode = marshal.load(file)
    # The Unicode name table is erased, so these would return wrong results.
    for name in ("name", "lookup", "ucd_3_2_0", "_ucnhash_CAPI"):
        delattr(unicodedata, name)
    importer = MemoryImporter(bytecode)
    sys.meta_path.insert(0, importer)
    # The module's own generator, saved with its seed, would give every page the same numbers.
    system_rng = random.SystemRandom()
    vars(random).update(
        {name: getattr(system_rng, name) for name in random.__all__ if hasattr(system_rng, name)}
    )
    for name in module_names:
        importlib.import_module(name)
    check_attributes_exist(required_attributes)
    _fill_caches()
    importer.bytecode = {name: code for name, code in bytecode.items() if name not in sys.modules}
    del module_names, required_attributes, bytecode

    sys.path[:] = [path for path in sys.path if not path.endswith(".zip")]
    zipimport._zip_directory_cache.clear()  # type: ignore[attr-defined]
    sys.path_importer_cache.clear()
    sys._clear_internal_caches()
    gc.collect()
    # These objects live as long as the page, so later collections can skip them.
    gc.freeze()
