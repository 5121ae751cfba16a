"""Where a plan has to end."""

from spider_widget.engine.position import Position


def shows_unknown(position: Position) -> bool:
    """Whether an unknown card lies face up, as after a turn or a deal on a masked position."""
    return not all(all(column.face_up) for column in position.columns)
