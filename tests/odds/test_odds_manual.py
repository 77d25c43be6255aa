import doctest

from sitebuild.steps import ROOT


def test_the_examples_in_the_manual():
    manual = ROOT / "docs" / "odds.md"
    results = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
