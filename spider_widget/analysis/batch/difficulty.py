"""How hard a deal is for a player who cannot see the hidden cards."""

from spider_widget.analysis.batch.opening import turnovers
from spider_widget.engine.position import Position


def difficulty(position: Position) -> float:
    """From 0 to 100: the fewer guaranteed turnovers, the harder."""
    return 100 - 10.0 * turnovers(position)
