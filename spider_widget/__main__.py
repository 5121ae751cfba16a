import sys

from spider_widget.cli import main

if __name__ == "__main__":
    sys.exit(main())
