"""The offline page. `page.py` runs in the browser, and `building.py` writes the site's folder."""
