"""The backend that runs in a browser's worker. Its other half is `web/backend/browser/`."""
