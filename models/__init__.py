"""How the reader's weights are made and measured. See README.md in this folder."""
