"""What ``companion bench`` measures. Each module has a ``measure()`` that returns figures."""
