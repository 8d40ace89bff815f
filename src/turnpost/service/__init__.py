"""The Flask application: storage, use cases, and the API, pages and mail built on them."""
