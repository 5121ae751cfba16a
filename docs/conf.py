"""Sphinx's settings for the manual. `python run.py docs` builds it."""

import re
from importlib.metadata import version as installed_version
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

# The reference reaches this module as an attribute of the package.
import spider_widget.analysis.expert  # noqa: F401

project = "spider-widget"
release = installed_version(project)
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
nitpicky = True

html_theme = "furo"
html_title = project
html_show_copyright = False
myst_heading_anchors = 3
# Quoted text in a docstring is there to be typed.
smartquotes = False

default_role = "literal"
add_module_names = False
maximum_signature_line_length = 90
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
# Each docstring says in words what its arguments are.
autodoc_typehints = "none"
napoleon_custom_sections = [("Columns", "params_style"), ("Keys", "params_style")]
napoleon_attr_annotations = False
napoleon_use_ivar = True

# The classes that a user calls. Any other is a result, whose constructor is not public.
CALLED = ("Game", "Lesson", "Move", "SpiderWidget", "Step")

_LISTED = "".join(
    page.read_text("utf-8") for page in Path(__file__).parent.glob("reference/api/*.md")
)
_HOMES = {name: home for home, name in re.findall(r":: (\S+)::(\S+)", _LISTED)}


def link_names(_app: Sphinx, _kind: str, _name: str, *others: Any) -> None:
    """Docstrings have plain backticks, to read well at Shift+Tab. Here they become links."""
    lines: list[str] = others[-1]
    lines[:] = [re.sub(r"(?<!`)`([\w.]+)`", _link, line) for line in lines]


def _link(found: re.Match[str]) -> str:
    name = found[1]
    owner = name if name in _HOMES else name.rpartition(".")[0]
    # `luck` is also an argument and an attribute.
    if owner not in _HOMES or name == "luck":
        return found[0]
    return f":py:obj:`{name} <{_HOMES[owner]}.{name}>`"


def hide_constructor(_app: Sphinx, kind: str, name: str, *others: Any) -> tuple[str, None] | None:
    signature = others[-2]
    is_result = kind in ("class", "exception") and name.rpartition(".")[2] not in CALLED
    return ("", None) if is_result and signature else None


def skip_field(_app: Sphinx, _kind: str, _name: str, member: object, *_: Any) -> bool | None:
    """A named tuple's own docstring explains its fields."""
    return True if (member.__doc__ or "").startswith("Alias for field") else None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", link_names)
    app.connect("autodoc-process-signature", hide_constructor)
    app.connect("autodoc-skip-member", skip_field)
