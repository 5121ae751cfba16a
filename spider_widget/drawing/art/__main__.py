"""Prints the sprite, for the front-end build to inline."""

import argparse

from spider_widget.drawing.art import sprite
from spider_widget.engine.errors import SpiderError

parser = argparse.ArgumentParser(prog="python -m spider_widget.drawing.art", description=__doc__)
parser.add_argument("prefix", help="what every id starts with")
try:
    print(sprite(parser.parse_args().prefix))
except SpiderError as error:
    parser.error(str(error))
