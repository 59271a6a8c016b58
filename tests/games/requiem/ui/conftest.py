from tests.ui.fixtures import gm, requiem, themed, vault

__all__ = ["gm", "requiem", "themed", "vault"]
