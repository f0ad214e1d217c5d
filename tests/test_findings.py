from hypothesis import given
from hypothesis import strategies as st

from cogas.game import Column, Counter, Map, Piece

pieces = st.none() | st.builds(Piece, st.sampled_from(["wall", "crate"]), st.just((0, 0)))


@given(st.lists(st.dictionaries(st.integers(0, 3), pieces), max_size=8))
def test_a_map_gives_back_what_stood_at_every_tick(changes):
    drawn, standing, expected = Map(10, 10, {}), {}, []
    for tick, change in enumerate(changes):
        for key, piece in change.items():
            drawn.put(tick, key, piece)
        standing |= change
        expected.append(sorted(piece.style for piece in standing.values() if piece))
    stretches = drawn.stretches(len(changes))
    for tick, styles in enumerate(expected):
        assert sorted(piece.style for piece, first, end in stretches if first <= tick < end) == styles


def test_a_column_keeps_values_that_python_finds_equal_apart():
    rows = [[1, True], [1.0, {"a": [1]}], [None, {"a": [1]}]]
    column = Column.of(rows)
    assert repr([column.at(tick) for tick in range(3)]) == repr(rows)
    assert len(column.table) == 5


def test_a_side_combines_the_known_values_of_its_seats():
    assert Counter.of_seats("", [4, None, 3, 1, None], [[0, 1], [2, 3], [4]], min).sides == [4, 1, None]
