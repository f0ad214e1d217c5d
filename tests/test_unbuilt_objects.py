import inspect
import pickle

import numpy as np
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


def test_the_common_base_of_the_native_classes_makes_no_objects():
    base = CLASSES[0].__base__
    for make in (base, type("Derived", (base,), {}), lambda: base.__new__(base)):
        with pytest.raises(TypeError, match="cannot create"):
            make()


@pytest.mark.parametrize("walls", [np.zeros((98, 98), complex), [["wall"] * 98, []]])
def test_an_array_of_the_wrong_type_gets_a_short_error(walls):
    with pytest.raises(TypeError, match=r"^expected an array of bool, not [\w ]{1,20}$"):
        _core.grid.Pathfinder(walls)
