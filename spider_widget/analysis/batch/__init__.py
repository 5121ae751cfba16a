"""Many deals at once: solving them, playing them with strategies, and the statistics of both."""
