"""The site: views parse and render, actions change, queries read."""
