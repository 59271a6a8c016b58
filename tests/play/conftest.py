from tests.core.conftest import abc, empty

__all__ = ["abc", "empty"]
