"""Tokens, n-gram counts, passages, language and overlap."""
