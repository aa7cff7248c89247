"""The table in the browser: storage, tables and their seats, what the page is sent, and the routes."""
