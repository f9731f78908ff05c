"""Torch modules and the one training loop."""
