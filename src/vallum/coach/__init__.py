"""The bots at a table with people: hints, partners, and the worker process that thinks for both."""
