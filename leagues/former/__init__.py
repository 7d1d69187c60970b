"""The module paths and names that release 1.0 offered, for programs written against it.

Importing a former path gives a module that hands out today's objects under their former names.
"""

import inspect
import sys
from collections.abc import Callable, Hashable
from functools import cache, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, cast

from leagues.former.aliases import ARGUMENTS, MODULES, NAMES, PACKAGES, WRAPPED


class FormerModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.removeprefix("leagues.")
        if path == name or not (path in MODULES or path in PACKAGES):
            return None
        return ModuleSpec(name, self, is_package=path in PACKAGES)

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.removeprefix("leagues.")
        for home in MODULES.get(path, "").split():
            for name, value in vars(import_module(f"leagues.{home}")).items():
                if not name.startswith("_"):
                    names = (name, NAMES.get(name, name))
                    vars(module).update(dict.fromkeys(names, _as_released(value)))
        for name in WRAPPED.get(path, "").split():
            wrapper = getattr(import_module("leagues.former.wrappers"), name)
            setattr(module, NAMES.get(name, name), wrapper)


def install() -> None:
    sys.meta_path.append(FormerModules())


def _as_released(value: Any) -> Any:
    if not (inspect.isfunction(value) or inspect.isclass(value)):
        return value
    is_ours = value.__module__.startswith("leagues.")
    return _adapt(cast(Hashable, value)) if is_ours else value


@cache
def _adapt(value: Any) -> Any:
    if inspect.isfunction(value):
        return _taking_former_arguments(value)
    # A class is changed in place, since `except` and `isinstance` must know today's instances.
    if inspect.isfunction(init := vars(value).get("__init__")):
        for name in ARGUMENTS.keys() & {*inspect.signature(init).parameters, *vars(value)}:
            setattr(value, ARGUMENTS[name], property(lambda self, name=name: getattr(self, name)))  # type: ignore[misc]
        value.__init__ = _taking_former_arguments(init)
    return value


def _taking_former_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    current = {ARGUMENTS[name]: name for name in signature.parameters if name in ARGUMENTS}
    if not current:
        return function

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        from leagues.core.actors import COMMAND  # Models load only after django.setup().

        bound = signature.bind(*args, **{current.get(key, key): kwargs[key] for key in kwargs})
        if bound.arguments.get("actor", COMMAND) is None:
            bound.arguments["actor"] = COMMAND
        return function(*bound.args, **bound.kwargs)

    former = [
        each.replace(name=ARGUMENTS.get(name, name)) for name, each in signature.parameters.items()
    ]
    vars(call)["__signature__"] = signature.replace(parameters=former)
    return call
