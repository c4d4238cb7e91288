"""Keeps the data libraries loaded and forks a copy of itself for each script that shim.py hands it."""
