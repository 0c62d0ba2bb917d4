"""The trial of plans. Start at `trial`. `observing` can also be used alone."""
