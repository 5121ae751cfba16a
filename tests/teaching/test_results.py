import csv
import html
import io
import random
import textwrap
import zipfile
from datetime import datetime
from email.message import EmailMessage
from pathlib import Path

import pandas as pd
import pytest

from spider_widget import Game, SpiderError, lessons
from spider_widget.engine.deals import Deal
from spider_widget.teaching import results_files, results_text

FOLDER = Path(__file__).parent
LESSON = FOLDER / "format-1.lesson"
SAMPLE = (FOLDER / "results-1.txt").read_text(encoding="utf-8")
COLUMNS = ["name", "task", "step", "result", "solved", "tries", "moves", "note"]


def marked(texts, columns=COLUMNS):
    return lessons.results(texts, LESSON)[columns].to_numpy(na_value=None).tolist()


def other(name="Ben", device="b0b0b0", text=SAMPLE):
    return text.replace("Zoë O'Neil", name).replace("7f3a2c", device)


def wrapped(text, width, before=""):
    flowing = textwrap.wrap(text, width, break_on_hyphens=False)
    return "\n".join(before + line for line in flowing)


def in_two_messages(text, stamp):
    return f"{stamp} Zoë: " + text.replace(" ej ac", f" ej\n{stamp} Zoë: ac")


def test_the_frozen_sample_is_replayed():
    assert marked(SAMPLE, [*COLUMNS[1:-1], "score", "helped"]) == [
        ["High cards first", 1, "solved", True, 2, 2, None, False],
        ["High cards first", 2, "unsolved", False, 1, None, None, True],
        ["The order of moves", 1, "untried", False, 0, None, None, False],
        ["A7K3Q-1, no undo", None, "won", True, 2, 80, 1220, False],
        ["A7K3Q-2", None, "unfinished", False, 1, 2, 498, True],
    ]
    assert set(lessons.results(SAMPLE, LESSON)["sent"]) == {datetime(2026, 3, 2, 14, 5, 9)}


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: f"Hello!\n\n{text}\n--\nZoë; sent from my phone",
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", " ").replace(" ", "\xa0"),
        lambda text: f"On Monday, Zoë wrote:\n{wrapped(text, 30, '> > ')}",
        lambda text: wrapped(text, 17),
        lambda text: f"```{text}```",
        lambda text: "".join(f"*{line}*\n" for line in text.splitlines()),
        lambda text: text.replace("-", "–").replace(" ad;", " Ad;").replace("Step", "STEP"),
        lambda text: in_two_messages(text, "[02/03/26, 14:05:12]"),
        lambda text: in_two_messages(text, "3/2/26, 2:05 PM -"),
        lambda text: text.encode("utf-16"),
        lambda text: f"{text}Thanks!\n{wrapped(text, 60, '> ')}",
        lambda text: text.rstrip(";\n"),
    ],
)
def test_email_and_chat_change_nothing(mangle):
    assert mangle(SAMPLE) != SAMPLE
    assert marked([mangle(SAMPLE)]) == marked(SAMPLE)


@pytest.mark.parametrize("how", ["plain", "html", "attached", "inline", "forwarded"])
def test_a_saved_email_is_read(tmp_path, how):
    message = EmailMessage()
    if how == "html":
        page = SAMPLE.replace("'", "&#39;").replace("\n", "<br>")
        message.set_content(f"<div>{page}</div>", "html", cte="base64")
    else:
        message.set_content(
            SAMPLE if how in ("plain", "forwarded") else "Here.", cte="quoted-printable"
        )
    if how == "attached":
        message.add_attachment(SAMPLE, filename="results.txt")
        message.add_attachment(b"\x89PNG", "image", "png", filename="logo.png")
    if how == "inline":
        options = {"filename": "r.txt", "disposition": "inline"}
        message.add_attachment(SAMPLE.encode(), "application", "octet-stream", **options)
    if how == "forwarded":
        inner, message = message, EmailMessage()
        message.set_content("From my class.")
        message.add_attachment(inner)
    (tmp_path / "mail.eml").write_bytes(bytes(message))
    assert marked(tmp_path / "mail.eml") == marked(SAMPLE)


def mail(text, charset="utf-8", label=None):
    head = f"Subject: Results\nContent-Type: text/plain; charset={label or charset}\n\n"
    return head.encode() + text.encode(charset)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def as_page(text):
    lines = (f"<p><span>{line[:9]}</span>{html.escape(line[9:])}</p>" for line in text.splitlines())
    return f"<!DOCTYPE html><html><body>{''.join(lines)}</body></html>".encode()


CLASS = {"A_101_file/results.txt": SAMPLE.encode(), "B_102_text/onlinetext.html": as_page(other())}
CHAT = "".join(f"[02/03/2026, 14:05:09] {n}: {text}" for n, text in enumerate([SAMPLE, other()]))
ENVELOPE = b"From student@example.org Mon Mar  2 14:05:09 2026\n"
EXPORTS = {
    "a folder for each": CLASS,
    "a zip of them": {"class.zip": zipped(CLASS | {"__MACOSX/._results.txt": b"\0"})},
    "a zip in a zip": {"class.zip": zipped({"inner.zip": zipped(CLASS)})},
    "a chat": {"chat.zip": zipped({"_chat.txt": CHAT})},
    "a mailbox": {"class.mbox": b"\n".join(ENVELOPE + mail(text) for text in (SAMPLE, other()))},
    "charsets": {"a.eml": mail(SAMPLE, "mac-roman"), "b.eml": mail(other(), label="unknown-8bit")},
    "a signature in another": {"a.txt": f"{SAMPLE}{other()}".encode() + b"Gr\xfc\xdfe"},
}


@pytest.mark.parametrize("export", EXPORTS)
def test_what_class_tools_export_is_read(tmp_path, export):
    for name, content in EXPORTS[export].items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert marked(tmp_path) == marked([SAMPLE, other()])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("work.pdf", b"%PDF-1.7", "this is a PDF"),
        ("work.docx", zipped({"word/document.xml": SAMPLE}), "an Office document"),
        ("work.msg", b"\xd0\xcf\x11\xe0", "an Outlook message"),
        ("photo.jpg", b"\xff\xd8\xff", "a picture"),
        ("cut.zip", zipped(CLASS)[:-30], "this zip is damaged"),
        ("large.zip", zipped({"a.txt": " " * 9000, "b.zip": zipped({"c": " " * 9000})}), "at most"),
    ],
    ids=range(6),
)
def test_other_forms_are_refused_by_name(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(results_files, "MAX_BYTES", 10_000)
    (tmp_path / name).write_bytes(content)
    student, source, note = marked(tmp_path, ["name", "source", "note"])[-1]
    assert student == "" and source.startswith(name) and cause in note


@pytest.mark.parametrize("path", ["absent", "Class 7/hand ins", "my class.zip", Path("a b")])
def test_a_path_that_does_not_exist_is_said_to(path):
    with pytest.raises(OSError, match="there is no file or folder"):
        lessons.results(path)


def test_a_name_is_not_garbled_and_the_work_is_not_lost():
    *work, fault = marked([SAMPLE.encode("cp1252")])
    assert work == [["", *row[1:]] for row in marked(SAMPLE)]
    assert fault[-1] == "the name in line 2: this is not UTF-8 text; save the file as UTF-8"


def test_two_names_on_one_piece_of_work_are_noted_and_two_spellings_are_one_student():
    first, second = other("Student A"), other("Student B")
    notes = marked([first, second, SAMPLE], ["name", "tries", "note"])
    shared = "this is one piece of work, also handed in by 'Student {}'"
    expected = {"Student A": shared.format("B"), "Student B": shared.format("A")}
    assert all(note == (expected.get(name, "") if tries else "") for name, tries, note in notes)
    later = other("student  a").replace("14.05.09", "15.00.00")
    assert marked([first, later]) == marked([later, first]) == marked(later)


def test_texts_files_and_folders_mix_and_one_with_nothing_gets_a_row(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "ben.txt").write_text(other(), encoding="utf-8")
    (folder / "photo.png").write_bytes(bytes(range(256)))
    (folder / ".DS_Store").write_bytes(b"")
    given = pd.Series([SAMPLE + other("Cy", "c"), str(folder), "I forgot.", None, "typo.txt"])
    table = lessons.results(given, [lessons.Lesson.load(LESSON)])
    assert list(table[table.result != "spoiled"]["name"].unique()) == ["Zoë O'Neil", "Cy", "Ben"]
    faults = table[table.result == "spoiled"]
    assert list(faults["source"]) == ["photo.png", "text 3", "text 4", "typo.txt"]
    assert "no results were found" in faults["note"].iloc[1]
    assert "there is no file or folder typo.txt" in faults["note"].iloc[3]
    assert list(lessons.results([]).columns) == list(table.columns)


@pytest.mark.parametrize(
    ("old", "new", "row", "said"),
    [
        ("ab / bc ac", "ab / bc", 0, "it is said to be solved, but none of its lines solves it"),
        ("ab / bc ac", "bc ac", 0, "the tries are said to be 2, and are 1"),
        ("ab / bc ac", "ab / bc ca", 0, "try 2: move 2 (ca): 6♥ cannot go on 5♠"),
        ("unsolved in 1", "solved in 1", 1, "it is said to be solved"),
        ("c639f3c5", "c639f3c6", 2, "this step is not among the lessons given"),
        (" ej ac", " ac", 3, "try 2: it is said to have 80 moves, and has 79"),
        (
            "resigned at 2 ae",
            "won at 2 ae",
            3,
            "try 1: it is said to be won, but its moves do not win",
        ),
        ("A7K3Q-1", "B7K3Q-1", 3, "try 1: move 1 (ae)"),
        ("in 1: stopped", "in 1: 😀", 4, "try 1: the text is damaged at '😀 at 2"),
        ("Deal A7K3Q-2", "Dael A7K3Q-2", 4, "the text is damaged at 'Dael"),
    ],
)
def test_a_damaged_or_false_entry_spoils_only_its_row(old, new, row, said):
    assert SAMPLE.count(old) == 1
    right, found = marked([SAMPLE, other()]), marked([SAMPLE.replace(old, new), other()])
    *spoiled, note = found.pop(row)[3:]
    assert (spoiled, note[: len(said)]) == (["spoiled", False, None, None], said)
    assert found == right[:row] + right[row + 1 :]


def test_a_text_that_is_cut_off_or_lacks_a_line_keeps_the_rest_and_says_so():
    right, lines = marked(SAMPLE), SAMPLE.splitlines(keepends=True)
    *rest, fault = marked(SAMPLE[: SAMPLE.index(" ej ac")])
    assert rest == right[:-2] and fault[-1].startswith("the text is cut off after 'Step")
    *rest, fault = marked("".join(lines[:-2] + lines[-1:]))
    assert rest == right[:-1] and fault[-1] == "the text had 7 lines, and 6 arrived"
    assert marked([SAMPLE[:150], SAMPLE]) == right


def test_a_text_that_lacks_its_beginning_gets_a_row():
    fault = ["Ben", "", None, "spoiled", False, None, None, "the beginning of the text is missing"]
    assert marked(SAMPLE + other()[1:]) == [*marked(SAMPLE), fault]


def test_the_halves_of_two_texts_are_sorted_by_sender_or_else_refused():
    texts = {"Zoë": SAMPLE, "Ben": other().replace("solved in 2: ab / bc ac", "untried")}
    halves = [(name, text[: text.index("Step 1")]) for name, text in texts.items()]
    halves += [(name, text[text.index("Step 1") :]) for name, text in texts.items()]
    chat = "".join(f"[02/03/2026, 14:05:09] {name}: {half}" for name, half in halves)
    assert marked(chat) == marked(texts.values())
    mixed = marked("".join(half for _, half in halves), ["name", "result"])
    assert {result for _, result in mixed} == {"spoiled"} and ["Ben", "spoiled"] in mixed


def test_no_slip_passes_for_a_better_result_or_raises():
    rng, right = random.Random(1), marked(SAMPLE, ["solved"]).count([True])
    for _ in range(150):
        at = rng.randrange(len(SAMPLE))
        text = (
            SAMPLE[:at]
            + rng.choice(["", ";", "/", "7", "a", " "])
            + SAMPLE[at + rng.randrange(9) :]
        )
        found = marked([text, other()], ["name", "solved"])
        assert found.count(["Ben", True]) == right >= sum(solved for _, solved in found) - right


def test_a_later_text_replaces_an_earlier_and_namesakes_stay_apart():
    earlier = SAMPLE.replace("14.05.09", "09.00.00").replace("solved in 2: ab / bc ac", "untried")
    assert (
        marked(earlier) != marked(SAMPLE) == marked([SAMPLE, earlier]) == marked([earlier, SAMPLE])
    )
    names = lessons.results([other(), other(device="ffffff")], LESSON)["name"]
    assert list(names.unique()) == ["Ben", "Ben (2)"]


def test_the_commonest_wrong_line_counts_students_not_tries():
    tries = "ab / ab / ab", "deal / bc / bc", "bc / deal / ab1 deal", "bc / bc / bc"
    texts = [
        other(
            f"Student {at}", f"d{at}", text=SAMPLE.replace("2: ab / bc ac", f"4: {lines} / bc ac")
        )
        for at, lines in enumerate(tries)
    ]
    assert marked(texts, ["commonest_wrong", "wrong_by"])[0] == ["deal", 2]


def test_the_course_is_known_and_another_lesson_is_missed():
    notes = lessons.results(SAMPLE)["note"]
    assert notes[0] == "this step is not among the lessons given, or has been changed"
    with pytest.raises(SpiderError, match="7 is not a lesson"):
        lessons.results(SAMPLE, [7])
    with pytest.raises(SpiderError, match="texts, files or a folder"):
        lessons.results(7)


@pytest.mark.parametrize("name", ["=HYPERLINK(A1)", "+1", "-2+3", "@SUM(A1)", "007", "＝1"])
def test_names_stay_text_in_a_spreadsheet(name):
    text = other(name).replace("Lesson ", "Lesson =", 1)
    row = next(csv.DictReader(io.StringIO(lessons.results(text).to_csv())))
    assert (row["name"], row["task"][:2]) == (f"'{name}", "'=")


def test_a_newer_format_and_an_outsize_text_are_refused():
    assert "format 2; upgrade" in marked(SAMPLE.replace("results 1", "results 2"))[0][-1]
    assert "at most 200,000 characters" in marked(SAMPLE.replace(" ej ac", " ej" * 70_000))[0][-1]


def test_any_game_comes_back_move_for_move():
    for seed in range(20):
        game, rng = Game(Deal(seed, 1)), random.Random(seed)
        while len(game.moves) < 150 and (moves := game.position.legal_moves()):
            game.play(rng.choice([move for move in moves if not move.is_deal] * 9 + moves))
        line = results_text.brief(game.start, game.moves)
        entry = results_text.deal_entry(
            game.origin, True, [results_text.GameTry(line, "stopped", True, False)]
        )
        table = lessons.results(results_text.write_results("A;B", "0", datetime.now(), [entry]))
        again = Game(table["task"][0])
        again.play(table["line"][0])
        assert (again.moves, table["name"][0]) == (game.moves, "A,B")
