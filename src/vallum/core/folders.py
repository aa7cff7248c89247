"""The user's own folders. Nothing is ever written beside the package."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("VALLUM_DATA") or platformdirs.user_data_dir("vallum", appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get("VALLUM_CACHE") or platformdirs.user_cache_dir("vallum", appauthor=False))
