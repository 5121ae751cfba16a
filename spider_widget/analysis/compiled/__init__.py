"""What the compiled searches share: rule kernels, and compiling once per installation.

Importing this package does not import Numba or NumPy; the modules that hold kernels do.
"""

from spider_widget.analysis.compiled.loading import OnCompile, Stop, load

__all__ = ["OnCompile", "Stop", "load"]
