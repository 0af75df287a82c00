import pickle

import pytest
from pydantic import ValidationError

from casino_tui.engine.model import Frozen, remembering_last


class Seat(Frozen):
    name: str
    stack: int = 0


def test_a_changed_copy_is_an_ordinary_value_and_leaves_the_first_alone():
    first = Seat(name="Ann")
    copy, built = first.but(stack=5), Seat(name="Ann", stack=5)
    assert first.stack == 0
    assert (copy, hash(copy), repr(copy)) == (built, hash(built), repr(built))
    assert Seat.model_validate_json(copy.model_dump_json()) == copy.model_copy() == built
    assert pickle.loads(pickle.dumps(copy)) == built
    with pytest.raises(ValidationError, match="frozen"):
        copy.stack = 6


def test_only_the_latest_state_is_remembered():
    asked = []

    @remembering_last
    def stack(seat):
        asked.append(seat.name)
        return seat.stack

    ann, bob = Seat(name="Ann", stack=1), Seat(name="Bob", stack=2)
    assert [stack(seat) for seat in (ann, ann, bob, ann)] == [1, 1, 2, 1]
    assert asked == ["Ann", "Bob", "Ann"]
