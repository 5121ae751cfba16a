"""Places in real games that are known to hold a puzzle, for when a short search finds none.

Each line of the file has a theme, a difficulty, a deal code and the moves to the position. An
ending takes too long to find at the table, so its answer follows, after a bar.
`python -m training puzzles` writes it.
"""

from importlib.resources import files

from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.shuffle import Generator
from spider_widget.formats.deal_codes import read_deal

FILE_NAME = "spare_puzzles.txt"


def spare_puzzle(
    theme: str, difficulty: str, suits: int, generator: Generator
) -> tuple[Deal, list[Move], list[Move]]:
    lines = files(__package__).joinpath(FILE_NAME).read_text(encoding="ascii").splitlines()
    of_kind = (line.split()[2:] for line in lines if line.startswith(f"{theme} {difficulty} "))
    fitting = [words for words in of_kind if words[0].endswith(f"-{suits}")]
    code, *words = fitting[generator.below(len(fitting))]
    played, _, answer = " ".join(words).partition("|")
    return read_deal(code), _moves(played), _moves(answer)


def _moves(text: str) -> list[Move]:
    return [Move.from_text(move) for move in text.split()]
