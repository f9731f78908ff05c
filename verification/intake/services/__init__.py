"""One module for each service that exports JSON.

Each has `knows`, which says whether an object is one of its messages, and `read`, which makes a record of one.
"""
