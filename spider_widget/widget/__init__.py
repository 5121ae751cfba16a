"""The table's Python side: events in, view state out. Only `spider_widget.py` needs Jupyter."""
