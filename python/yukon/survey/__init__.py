"""Solving a range of deals into a file, resumably, on all cores or on a Dask cluster.

>>> report = yukon.survey.run(range(32000, 33000), out="yukon.db")  # doctest: +SKIP
"""

from yukon.survey._plot import plot
from yukon.survey._records import Record, export, records
from yukon.survey._report import Report, report
from yukon.survey._run import run

__all__ = ["Record", "Report", "export", "plot", "records", "report", "run"]
