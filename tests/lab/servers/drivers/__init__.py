"""Drivers with no hardware behind them. All that is above them is the services' own code."""
