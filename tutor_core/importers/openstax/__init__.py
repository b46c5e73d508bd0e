"""OpenStax books in CNXML."""

from tutor_core.importers.openstax.importer import OpenStaxImporter

__all__ = ["OpenStaxImporter"]
