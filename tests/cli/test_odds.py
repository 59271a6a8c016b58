import json

import pytest

from gm_tracker.cli import main


def figures(capsys, line):
    assert main(["odds", *line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_check(capsys):
    assert figures(capsys, "vault --dice 4 --skill 3 --against 11") == {
        "success": 517 / 1296,
        "with_karma": pytest.approx(0.7305, abs=5e-5),
    }


def test_advice_for_faces(capsys):
    found = figures(capsys, "vault --dice 5 --against 12 --faces 6,4,4,2,1")
    assert (found["keep"], found["with_karma"]) == ([6, 4, 4], 5 / 9)


def test_a_pool_too_large_for_karma_gives_no_guess(capsys):
    found = figures(capsys, "vault --dice 100 --against 120")
    assert 0 < found["success"] < 1 and found["with_karma"] is None


def test_a_beast_chance_die(capsys):
    assert figures(capsys, "requiem --dice 0 --beast 1 --chance-on 10") == {
        "at_least": [0.1, 0.1, 0, 0, 0],
        "bestial_critical": 0.1,
        "bestial_failure": 0.1,
    }


def test_again_and_rote(capsys):
    found = figures(capsys, "requiem --dice 1 --again 8 --rote")
    assert found["at_least"][:3] == [0.51, 0.153, 0.0459]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("vault --dice 4", "--against"),
        ("vault --dice 101 --against 8", "100"),
        ("vault --dice 4 --against 8 --faces 633", "Too few faces"),
        ("vault --dice 4 --against 8 --faces =7", "not a list of faces"),
        ("requiem --dice 4 --again 7", "--again"),
    ],
)
def test_bad_input_gets_one_line(capsys, line, cause):
    assert main(["odds", *line.split()]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
