"""The course and endless practice."""
