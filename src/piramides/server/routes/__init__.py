"""`api` and `socket` are promised to programs. The rest, under /ui/, is the page's own."""
