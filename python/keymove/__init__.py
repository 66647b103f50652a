"""A chess solver that gives the answer and a proof that anyone can check.

>>> import keymove
>>> solution = keymove.solve("kbK5/pp6/1P6/8/8/8/8/R7 w")
>>> solution.mate, solution.key
(2, 'a1a6')
"""

# The `keymove` command starts by importing this file, so the rest is loaded on first use.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:

    def __getattr__(name):
        from importlib import import_module

        if name == "cluster":
            return import_module(".cluster", __name__)
        if name.startswith("_") and name not in ("__all__", "__version__"):
            raise AttributeError(f"module 'keymove' has no attribute '{name}'")
        api = import_module("._api", __name__)
        globals().update({public: getattr(api, public) for public in api.__all__})
        globals()["__all__"] = api.__all__
        if name not in globals():
            raise AttributeError(f"module 'keymove' has no attribute '{name}'")
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")
