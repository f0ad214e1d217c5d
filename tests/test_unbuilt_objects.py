import inspect
import pickle

import pytest

from cogas import _core

pytestmark = pytest.mark.native

CLASSES = [
    member
    for _, module in inspect.getmembers(_core, inspect.ismodule)
    for _, member in inspect.getmembers(module, inspect.isclass)
    if type(member).__name__ == "pybind11_type"
]


@pytest.mark.parametrize("native", CLASSES, ids=lambda each: each.__name__)
def test_a_native_object_whose_constructor_has_not_run_cannot_be_read(native):
    unbuilt = native.__new__(native)
    for name, _ in inspect.getmembers(native, lambda member: isinstance(member, property)):
        with pytest.raises(TypeError, match="not been initialised"):
            getattr(unbuilt, name)


@pytest.mark.parametrize("native", CLASSES, ids=lambda each: each.__name__)
@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_nor_can_it_be_pickled(native, protocol):
    with pytest.raises(TypeError):
        pickle.dumps(native.__new__(native), protocol)
