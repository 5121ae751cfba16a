"""What a table offers beyond moving cards. `widget/opening.py` lists the features in order."""
