"""The search for plans, which the network guides."""
