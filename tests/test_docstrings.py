"""Every public name explains itself at Shift+Tab, is in the reference, and has a true example."""

import doctest
import inspect
import pkgutil
import re
from functools import cached_property

import pytest

import spider_widget
from spider_widget import SpiderWidget, lessons, players, plots, saves
from spider_widget.analysis import expert
from tests.test_docs import ROOT, check_examples

MODULES = (spider_widget, expert, lessons, players, plots, saves)
EXPORTED = [getattr(module, name) for module in MODULES for name in module.__all__]
LISTED = {
    name: pkgutil.resolve_name(f"{home}:{name}")
    for page in sorted(ROOT.glob("docs/reference/api/*.md"))
    for home, name in re.findall(r":: (\S+)::(\S+)", page.read_text(encoding="utf-8"))
}


def members_of(owner):
    """What Tab offers of this package's own, with None for a field."""
    own = dict.fromkeys(inspect.get_annotations(owner)) | dict(vars(owner))
    offered = (name for name in own if name[0] != "_" and name in [*dir(owner), *fields_of(owner)])
    return {name: getattr(owner, name, None) for name in offered}


def fields_of(owner):
    return {*inspect.get_annotations(owner)} - {*getattr(owner, "_internal", "").split()}


CLASSES = {name: found for name, found in LISTED.items() if inspect.isclass(found)}
MEMBERS = {
    f"{name}.{member}": found
    for name, owner in CLASSES.items()
    for member, found in members_of(owner).items()
}
CALLS = {
    name: found
    for name, found in (LISTED | MEMBERS).items()
    if callable(found) and not inspect.isclass(found)
}
# These two are ipywidgets' own calls, and a named tuple cannot hide its methods.
for name in ("set_state", "notify_change"):
    del CALLS[f"SpiderWidget.{name}"], MEMBERS[f"SpiderWidget.{name}"]
for name in ("of", "without", "with_run", "takes", "collect"):
    del CALLS[f"Column.{name}"], MEMBERS[f"Column.{name}"]
CONSTRUCTORS = {
    name: CLASSES[name]
    for name in ("Game", "Move", "SpiderWidget", "lessons.Lesson", "lessons.Step")
}


def entries(documented):
    """The names that sections such as Args and Attributes explain."""
    heads = re.findall(r"(?m)^    ([\w*, ]+): ", inspect.getdoc(documented) or "")
    return {name.strip("* ") for head in heads for name in head.split(",")}


def test_the_reference_has_all_that_is_exported():
    named = [each for each in EXPORTED if callable(each)]
    assert [each for each in named if each not in LISTED.values()] == []
    assert entries(lessons) == {"DIFFICULTIES", "THEMES"}


@pytest.mark.parametrize("name", LISTED | MEMBERS)
def test_a_public_name_is_explained(name):
    found = (LISTED | MEMBERS)[name]
    if name in LISTED or name in CALLS or isinstance(found, property | cached_property):
        # A dataclass with no docstring is given its signature as one.
        assert re.match(r"[A-Z].*\.(\n|$)", found.__doc__ or "")
    else:
        owner, _, field = name.rpartition(".")
        assert field in entries(CLASSES[owner])


@pytest.mark.parametrize("name", CALLS | CONSTRUCTORS)
def test_a_call_explains_each_argument_and_has_a_short_signature(name):
    call = (CALLS | CONSTRUCTORS)[name]
    signature = inspect.signature(call)
    assert {*signature.parameters} - {"self"} <= entries(call)
    assert "spider_widget" not in str(signature) and len(str(signature)) < 350


@pytest.mark.parametrize("name", [*CALLS, *CONSTRUCTORS, "Card", "Position"])
def test_the_example_is_true(name, tmp_path):
    names = {each: getattr(spider_widget, each) for each in spider_widget.__all__}
    text = (CALLS | CLASSES)[name].__doc__
    check_examples(doctest.DocTestParser().get_doctest(text, names, name, None, 0), tmp_path)


def test_the_table_spells_out_each_option_that_can_be_set():
    traits = SpiderWidget.class_own_traits()
    settable = {name for name, trait in traits.items() if name[0] != "_" and not trait.read_only}
    assert settable < {*inspect.signature(SpiderWidget).parameters}
