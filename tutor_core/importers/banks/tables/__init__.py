"""Questions in a table: CSV, TSV or an Excel workbook."""

from tutor_core.importers.banks.tables.reader import read, recognises

__all__ = ["read", "recognises"]
