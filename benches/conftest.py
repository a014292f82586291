import pytest
import yukon


@pytest.fixture(params=["native", "reference"])
def engine(request, benchmark):
    """Each engine in turn. The gate pairs the two runs by their group."""
    benchmark.group = request.node.originalname.removeprefix("test_")
    benchmark.extra_info["engine"] = request.param
    return yukon if request.param == "native" else yukon.reference
