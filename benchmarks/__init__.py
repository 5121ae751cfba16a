"""The measurements that the docs report. Run one as `python -m benchmarks.NAME --help`."""
