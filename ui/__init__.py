"""The Qt window: its start and frame, a folder for each subject, and shared widgets."""
