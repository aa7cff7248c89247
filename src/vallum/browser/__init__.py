"""The table service inside a web worker."""
