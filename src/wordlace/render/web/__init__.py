"""The playable page. `page.py` puts it together, and the scripts beside it play it."""
