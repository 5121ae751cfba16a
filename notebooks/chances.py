"""A chart that follows the table, for marimo: `marimo edit notebooks/chances.py`."""

# ruff: noqa: N803 - marimo passes each cell the names that it uses.

import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    import functools

    import marimo as mo
    from matplotlib.figure import Figure

    from spider_widget import Game, SpiderWidget, players

    chances = functools.cache(players.chances)
    deals = mo.ui.dropdown(["A7K3Q-2", "B0000-2", "D2222-4"], value="A7K3Q-2", label="Deal")
    mo.output.replace(deals)
    return Figure, Game, SpiderWidget, chances, deals, mo


@app.cell
def _(Game, SpiderWidget, deals, mo):
    table = SpiderWidget(Game(deals.value))
    position, set_position = mo.state(table.position)
    table.observe(lambda change: set_position(change.new), "position")
    mo.output.replace(table)
    return position, table


@app.cell
def _(Figure, chances, mo, position, table):
    position()  # Reading it makes marimo run this cell whenever it changes.
    line = [100 * chances(node.position.masked()) for node in table.game.node.path()]
    axes = Figure(figsize=(9, 1.8), layout="constrained").subplots()
    axes.plot(line, marker=".", clip_on=False)
    axes.set(xlabel="Move", ylabel="Chances (%)", xlim=(0, max(10, len(line))), ylim=(0, 100))
    mo.vstack([axes.figure, f"After move {len(line) - 1}, the chances are {line[-1]:.0f}%."])
    return
