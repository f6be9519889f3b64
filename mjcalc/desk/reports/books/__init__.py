"""The reports of a period, each as one class."""
