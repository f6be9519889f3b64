"""Printing: laying documents out, previewing them, and sending them to a printer or a PDF."""
