import sys

import pytest

from sitebuild import steps


@pytest.fixture(autouse=True)
def temporary_project(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "ROOT", tmp_path)
    monkeypatch.setattr(steps, "BUILD_DIRECTORY", tmp_path / "store")


def create_writer(text):
    return lambda directory: (directory / "out").write_text(text)


def run_step(inputs, write_output):
    return (steps.run_cached_step("name", inputs, write_output) / "out").read_text()


def test_a_step_runs_again_only_when_an_input_changes(tmp_path):
    source = tmp_path / "source"
    source.write_text("a")
    assert run_step([source], create_writer("first")) == "first"
    assert run_step([source], create_writer("second")) == "first"
    source.write_text("b")
    assert run_step([source], create_writer("third")) == "third"
    assert run_step([source.rename(tmp_path / "renamed")], create_writer("fourth")) == "fourth"


def test_an_interrupted_step_leaves_no_partial_output():
    def write_and_interrupt(directory):
        create_writer("half")(directory)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_step(["input"], write_and_interrupt)
    assert run_step(["input"], create_writer("whole")) == "whole"
    assert list((steps.BUILD_DIRECTORY / "temporary").iterdir()) == []


def test_the_first_of_two_concurrent_builds_to_finish_wins():
    def write_with_concurrent_build(directory):
        create_writer("slow")(directory)
        run_step(["input"], create_writer("quick"))

    assert run_step(["input"], write_with_concurrent_build) == "quick"


def test_old_results_are_evicted():
    for number in range(10):
        run_step([str(number)], create_writer("any"))
    assert len(list((steps.BUILD_DIRECTORY / "name").iterdir())) == steps.MAX_CACHED_RESULTS


def test_a_failed_command_shows_its_output_and_purpose(tmp_path):
    with pytest.raises(steps.BuildError, match=r"no network\s+Could not fetch it"):
        steps.run_command("fetch it", [sys.executable, "-c", "raise SystemExit('no network')"], tmp_path)
