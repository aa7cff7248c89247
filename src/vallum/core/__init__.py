"""What every game stands on. Private: the public names are those of `vallum.__all__`."""
