"""Lessons: the course, endless puzzles, and the parts from which teachers write their own."""

from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.puzzles import DIFFICULTIES, THEMES, puzzle
from spider_widget.teaching.step import Step

__all__ = ["DIFFICULTIES", "THEMES", "Lesson", "Step", "course", "puzzle"]
