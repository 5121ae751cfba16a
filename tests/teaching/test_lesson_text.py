import copy
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_widget import SpiderError, lessons
from spider_widget.lessons import Lesson
from tests.positions import pad
from tests.teaching.examples import LADDER, ladder

SAMPLE = Path(__file__).with_name("format-1.lesson")
TEXT = SAMPLE.read_text(encoding="utf-8")
STOCK = TEXT[TEXT.index("stock: ") + 7 : TEXT.index("cards:")]
QUICK = settings(max_examples=80, derandomize=True, deadline=None, database=None)


def test_the_frozen_sample_still_loads():
    lesson = Lesson.load(SAMPLE)
    first, second = lesson.steps
    assert (lesson.title, lesson.summary) == ("High cards first", "The order of moves.")
    assert (first.position, first.goal.text, first.budget) == (LADDER, "turn 2", 2)
    assert first.prompt.endswith("in the other, the 6♥ is pinned.")
    assert first.hints == ("Can the 6♥ move with the 5♠ on it?", "Start with the 6♥.")
    assert first.replies == {"ab1": "Now the 6♥ is pinned."}
    assert (first.success, first.marks.cards, first.peek) == ("High cards first.", ((0, 3),), False)
    assert (second.peek, second.budget, second.position.gaps) == (True, 2, (3,))
    assert second.position.to_text().splitlines()[-1] == "stock: 4S 9H JH 9S 4S 3H KS 9S QS AS"
    assert lesson.check()


@pytest.mark.parametrize("lesson", lessons.course().values(), ids=lessons.course())
def test_the_course_survives_saving(lesson, tmp_path):
    lesson.save(tmp_path / "saved.lesson")
    loaded = Lesson.load(tmp_path / "saved.lesson")
    for old, new in zip(lesson.steps, loaded.steps, strict=True):
        assert vars(old) | {"goal": old.goal.text} == vars(new) | {"goal": new.goal.text}


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        "My lesson, for Monday\n\n" + TEXT.replace("\n", "\n\n    "),
        TEXT.replace("goal:", "Goal :").replace("step 1", "Step 1:").replace("budget:", "moves:"),
        TEXT.replace("reply ab1:", "Reply to AB:").replace("hint: Start", "Hint 2: Start"),
        TEXT.replace("spider-lesson: 1\n", ""),
    ],
    ids=range(6),
)
def test_files_as_people_write_them(typed):
    assert Lesson.from_text(typed).to_text() == Lesson.from_text(TEXT).to_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lesson: 1", "lesson: 3", "in format 3.*upgrade"),
        ("title: High cards first", "", "no title: line"),
        ("turn 2 and gaps 1", "__import__('os')", r"step 2: line \d+: .* is not a goal"),
        ("goal: turn 2 and gaps 1", "", "step 2: there is no goal: line"),
        ("hint: Start", "hnit: Start", r"step 1: line \d+: 'hnit: Start.* is not understood"),
        ("budget: 2", "budget: few", r"step 1: line \d+: 'few' is not a whole number"),
        ("budget: 2", "budget: 2\nbudget: 3", r"step 1: line \d+: budget was already given"),
        ("answer: ab ac", "answer: ab ab", r"step 2: the answer: move 2 \(ab\)"),
        ("reply ab1", "reply ca", "step 1: the reply to 'ca'"),
        ("reply ab1", "reply", "step 1: .* names no move"),
        ("b: (3) 8H", "b: (3) 8X", "step 2: column b: '8X' is not a card"),
        ("b: (3) 8H", "c: (3) 8H", r"step 2: line \d+: c: was already given"),
        ("seed: 3", "stock: 10", r"step 2: line \d+: with seed: or deals:"),
        (f"stock: {STOCK}", "", "step 1: there are 54 cards.*add the line seed: 0"),
        ("peek: yes", "peek: maybe", "step 2: .* not yes or no"),
        ("Look, and undo.", "word\n" * 2000, "step 2: the prompt has at most 2,000"),
        ("step 2\n", "step\n" * 300, "at most 200 steps"),
        (TEXT, "", "no step was found"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_names_the_step_and_the_cause(old, new, message, tmp_path):
    assert old in TEXT
    (tmp_path / "faulty.lesson").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(SpiderError, match=f"^faulty.lesson: .*{message}"):
        Lesson.load(tmp_path / "faulty.lesson")


def test_a_predicate_cannot_be_saved_and_the_old_file_stays(tmp_path):
    path = tmp_path / "kept.lesson"
    path.write_text("old")
    with pytest.raises(SpiderError, match="step 2: its goal is a Python function"):
        Lesson("Test", [ladder(), ladder(lambda position: position.gaps)]).save(path)
    assert path.read_text() == "old"


WORDS = [
    "step",
    "2",
    "goal:",
    "a:",
    "#",
    "---",
    "7H",
    "<b>",
    "\n",
    "：",
    '"',
    "x" * 85,
    "reply ab:",
]


@QUICK
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(lambda words: " ".join([*words, "é"])))
def test_any_prose_comes_back_as_it_was(text):
    step = ladder(prompt=text, hints=text, replies={"ab": text}, success=text)
    (loaded,) = Lesson.from_text(Lesson("Test", step, text).to_text()).steps
    assert {loaded.prompt, *loaded.hints, *loaded.replies.values(), loaded.success} == {step.prompt}


@QUICK
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.text(max_size=5))
def test_damage_gives_a_lesson_or_a_plain_error(start, length, noise):
    try:
        lesson = Lesson.from_text(TEXT[:start] + noise + TEXT[start + length :])
    except SpiderError as error:
        assert len(str(error)) < 400
    else:
        assert Lesson.from_text(lesson.to_text()).to_text() == lesson.to_text()


@pytest.mark.parametrize(
    "goal", ["10 gaps", ",".join(["turn"] * 100), ",".join(["gap"] * 125)], ids=len
)
def test_any_goal_that_saves_loads(goal):
    text = Lesson("\ufeffTest", ladder(goal)).to_text()
    assert Lesson.from_text(text).to_text() == text


def test_a_lesson_too_long_to_load_is_not_saved(tmp_path):
    step = ladder(hints=["x" * 2000] * 100)
    Lesson("Long", [step] * 24).save(path := tmp_path / "long.lesson")
    with pytest.raises(SpiderError, match="too long for one file, so split it"):
        Lesson("Longer", [step] * 26).save(path)
    assert len(Lesson.load(path).steps) == 24


def has_a_gap(position):
    return position.gaps


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_lessons_can_be_copied_and_pickled(duplicate):
    twin = duplicate(Lesson.load(SAMPLE))
    assert twin.to_text() == Lesson.load(SAMPLE).to_text()
    assert duplicate(twin.check()).ok
    with pytest.raises(TypeError):
        twin.steps[0].replies["ab1"] = "changed"
    assert duplicate(ladder(has_a_gap)).goal.met(LADDER, pad(a="5S", gaps="b"))
    assert duplicate(lessons.course()["runs"]).title == lessons.course()["runs"].title


@pytest.mark.parametrize("gap", ["\n", "-- \n", "\r\n\r\n"])
def test_a_mails_sign_off_does_not_become_part_of_the_last_text(gap):
    text = "title: Gaps\nstep 1\nprompt: Turn one.\nb: (3) 7H\nd:\ngoal: turn 1\nanswer: bd\n"
    text += "hint: Use the gap.\n"
    with pytest.raises(ValueError, match="'Kind regards,' and what follows may be a mail's sign"):
        Lesson.from_text(f"{text}{gap}Kind regards,\nThe teacher")
    for more in ("It is in d.", "\n  It is in d.", "# a remark\nIt is in d."):
        assert list(Lesson.from_text(text + more).steps[0].hints) == ["Use the gap. It is in d."]
