"""Spider Solitaire as a Jupyter widget."""
