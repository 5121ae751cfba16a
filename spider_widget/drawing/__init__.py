"""Card art, marks and pictures of positions as SVG, and games as web pages."""
