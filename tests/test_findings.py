from hypothesis import given
from hypothesis import strategies as st

from cogas.game import Counter, Film, Shape

shapes = st.builds(Shape, st.just("rect"), st.just("wall"), st.tuples(st.integers(0, 5)))


@given(st.lists(st.lists(shapes, max_size=6), max_size=8))
def test_a_film_gives_back_every_shot(shots):
    film = Film(10, 10, {"wall": "grey"})
    for step, shot in enumerate(shots):
        film.shoot(step, shot)
    for index, shot in enumerate(shots):
        shown = [shape for shape, first, end in film.stretches() if first <= index < end]
        assert len(shown) == len(set(shot))
        assert set(shown) == set(shot)


def test_a_side_combines_the_known_values_of_its_seats():
    assert Counter.of_seats("", [4, None, 3, 1, None], [[0, 1], [2, 3], [4]], min).sides == [4, 1, None]
