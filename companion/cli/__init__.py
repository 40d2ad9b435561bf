"""One module a command. The only place that wires the parts together."""
