"""One small reader for each form that another program writes. Each gives our own text."""
