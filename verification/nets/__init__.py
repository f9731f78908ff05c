"""Torch modules and the one training loop. They need only torch, numpy and pydantic."""
