"""Builds the solver's and the expert's kernels as WebAssembly, for the browser's Python."""
