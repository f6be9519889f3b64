"""The front desk of a riichi-mahjong parlor.

The public surface: the two commands, the actions, routes and formats in docs/, and `__version__`.
Every module below this one is internal.
"""

__version__ = "0.3.0"
__all__ = ["__version__"]
