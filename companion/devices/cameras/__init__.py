"""Cameras, videos and folders of pictures behind one protocol, and recordings of them."""
