"""Places in real games that are known to hold a puzzle, for when a short search finds none.

Each line of the file has a theme, a difficulty, a deal code and the moves to the position.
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
) -> tuple[Deal, list[Move]]:
    lines = files(__package__).joinpath(FILE_NAME).read_text(encoding="ascii").splitlines()
    of_kind = (line.split()[2:] for line in lines if line.startswith(f"{theme} {difficulty} "))
    fitting = [words for words in of_kind if words[0].endswith(f"-{suits}")]
    code, *moves = fitting[generator.below(len(fitting))]
    return read_deal(code), [Move.from_text(move) for move in moves]
