"""The Celery app, what its jobs do, and the commands that run the site."""
