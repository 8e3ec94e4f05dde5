"""What a running process needs: settings, logs, metrics, compiled code and worker threads."""
