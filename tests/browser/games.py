"""Positions and a game that several browser tests play."""

from tests.positions import pad

SIX_AND_SEVENS = pad(a="[2C] 6S", b="7H", c="7S", d="[9C] 5D", deals=2)

DEAL = "A7K3Q-1"
WINNING_LINE = """
ae1 ea2 hb1 eh1 fa1 df1 fd2 ce1 ij1 hb2 fe1 cj1 deal hj1 ih1 id1 ag1 ae4 ae1 ej9 ac1 ej1 gc3 ge1
gd1 jg12 dg3 ag1 ja3 deal aj5 ij2 ei1 ci1 da1 dg3 da1 deal je9 jc1 ja1 cg2 bd3 fa1 df4 cf6 bj4
gc4 hf1 he3 he1 gd3 deal di5 ie6 di1 cj1 ci5 df1 hd2 jc2 ch3 jh5 deal bj3 ba1 bj1 ib1 id10 ah6
hc7 hj8 cj8 ai2 fg3 bc2 bj1 fe2 ig3 jc10
"""


def show(lab, position, **options):
    """A table of the position, which the kernel knows as `w`."""
    lab.run(f"position = {position!r}")
    return lab.show(f"w = SpiderWidget(position, **{options}); w")
