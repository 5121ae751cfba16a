"""What a table offers beyond moving cards. Each `Feature` class defined here is installed."""

import importlib
import pkgutil
from functools import cache

from spider_widget.widget.feature import Feature


@cache
def feature_classes() -> list[type[Feature]]:
    found = []
    for info in pkgutil.iter_modules(__path__, f"{__name__}."):
        found += [
            value
            for value in vars(importlib.import_module(info.name)).values()
            if isinstance(value, type)
            and issubclass(value, Feature)
            and value.__module__ == info.name
        ]
    return sorted(found, key=lambda feature: feature.order)
