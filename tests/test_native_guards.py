"""No call of the native core crashes the process, and a refusal is short."""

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


@pytest.mark.parametrize("native", CLASSES, ids=lambda each: each.__name__)
def test_none_is_no_object(native):
    for name, member in vars(native).items():
        call = member.fget if isinstance(member, property) else getattr(native, name)
        if callable(call) and not name.startswith("_") and not isinstance(member, staticmethod):
            for arguments in [(), (0,), ((1, 1),)]:
                with pytest.raises(TypeError):
                    call(None, *arguments)


def test_an_object_keeps_its_class_and_a_function_its_record():
    world = _core.polyworld.Mirror()
    with pytest.raises(AttributeError):
        world.__class__ = _core.grid.Pathfinder
    record = _core.polyworld.Mirror.step.__self__
    for make in (type(record), record.__init__):
        with pytest.raises(TypeError):
            make()


@pytest.mark.parametrize(
    ("arguments", "given"),
    [((np.zeros((400, 2)),), "float64[400, 2]"), (([(0.5, 1)] * 400,), "list"), ((None, 1.5), "None, 1.5")],
)
def test_a_wrong_argument_is_refused_in_one_line(arguments, given):
    with pytest.raises(TypeError) as refusal:
        _core.grid.Pathfinder(np.zeros((9, 9), bool)).distances(*arguments)
    assert str(refusal.value) == f"Pathfinder.distances takes (goals: Sequence[tuple[int, int]]), not ({given})"


def test_an_unknown_keyword_is_refused_even_if_it_is_not_text():
    with pytest.raises(TypeError, match=r"^Mirror takes \(seed: int = 1, .*\), not \(1, sead=2\)$"):
        _core.polyworld.Mirror(1, sead=2)
    with pytest.raises((TypeError, UnicodeError)):
        _core.polyworld.Mirror(**{"\ud800": 2})
