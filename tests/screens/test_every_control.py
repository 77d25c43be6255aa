"""Activates every button and field of every reachable screen, and checks that each has an effect."""

import sys
from importlib import import_module
from random import Random
from unittest.mock import MagicMock, patch

from game.app.effects import DeleteMatch, OpenNewTab, ReloadPage, StorageEffect
from game.app.model import Environment
from game.screens.registry import DIALOGS
from game.session.update import update_model
from tests.support.exploration import (
    create_initial_pages,
    explore_screens,
    get_reachable_models,
    without_environment,
)
from tests.support.markup import Controls, render_model


def test_every_control_changes_the_model():
    assert explore_screens().ineffective_controls == set()


def test_every_dialog_is_registered_and_can_be_reached():
    assert {type(model.dialog) for model in get_reachable_models() if model.dialog} == DIALOGS.keys()


def test_the_browser_handles_exactly_the_effects_that_controls_emit():
    browser_modules = dict.fromkeys(("js", "pyodide", "pyodide.ffi", "pyscript", "pyscript.ffi"), MagicMock())
    with patch.dict(sys.modules, browser_modules):
        handlers = import_module("game.browser.effects").EFFECT_HANDLERS
    emitted = {
        effect_type
        for effect_type in explore_screens().effect_types
        if not issubclass(effect_type, StorageEffect | DeleteMatch)
    }
    # The exploration renders neither the crash notice (Reload) nor an embed's buttons (OpenNewTab).
    assert emitted | {ReloadPage, OpenNewTab} == handlers.keys()


def test_an_update_depends_on_its_arguments_alone_and_touches_no_storage():
    for page in create_initial_pages():
        initial_storage = dict(page.storage)
        for event in Controls(render_model(page.model)).buttons:
            first_result, second_result = (
                update_model(page.model, event, Environment(Random(1), 0)) for _ in range(2)
            )
            assert without_environment(first_result) == without_environment(second_result)
        assert page.storage == initial_storage
