"""The game in play: actions, menus, the view, and the loop."""
