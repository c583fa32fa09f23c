"""Figures from a tickbench result folder.

results.py reads the folder, sweeps.py groups its cases, figures.py turns each group into the
figures of model.py, layout.py places them on a page, and a back end draws the pages.
"""
