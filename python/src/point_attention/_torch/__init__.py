"""Watches a model's forward pass. Nothing else in the package imports PyTorch."""
