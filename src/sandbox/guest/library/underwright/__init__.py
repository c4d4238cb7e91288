"""The Book as DataFrames, and a currency axis for charts.

from underwright import load_book, money_axis

book = load_book()
book.rows_in("true_revenue").groupby("month")["amount"].sum()
"""

from underwright.book import Book, load_book
from underwright.charts import money_axis

__all__ = ["Book", "load_book", "money_axis"]
