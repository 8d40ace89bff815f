"""The schema, one module for each topic. Importing this package registers every table."""

import importlib
import pkgutil

from turnpost.service.store.tables.base import metadata

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["metadata"]
