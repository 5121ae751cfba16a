"""The solver, players, batches, plots and review; built on the engine."""
