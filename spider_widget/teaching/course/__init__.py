"""The course that ships with the package: the lesson files of this folder, in order."""

from functools import cache
from importlib.resources import files
from types import MappingProxyType

from spider_widget.teaching.lesson import Lesson


@cache
def course() -> MappingProxyType[str, Lesson]:
    """By name, from `runs` to `four-suits`."""
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return MappingProxyType(
        {
            path.name.partition("-")[2].removesuffix(".lesson"): Lesson.from_text(path.read_bytes())
            for path in paths
            if path.name.endswith(".lesson")
        }
    )
