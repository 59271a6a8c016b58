"""GM Tracker, a combat tracker for game masters.

The public interface is the command line and `__version__`. Every module below is internal.
"""

__version__ = "0.3.0"
__all__ = ["__version__"]
