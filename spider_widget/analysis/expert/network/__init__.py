"""The network that values a table: its inputs, its layers and its trained weights."""
