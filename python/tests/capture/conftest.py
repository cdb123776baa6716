import pytest

# PyTorch is optional, and the other tests run without it.
torch = pytest.importorskip("torch")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
