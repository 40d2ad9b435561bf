"""The solver: the mean points still to come are solved, and the chances to win estimated from them."""
