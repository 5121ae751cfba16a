"""The solver, the expert, the difficulty of deals, batches, reviews and the test of luck."""
