"""Card art, marks, and pictures of positions, all as SVG."""
