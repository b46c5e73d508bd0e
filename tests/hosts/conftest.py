from tests.console.conftest import instructor, quick_hashes, school

__all__ = ["instructor", "quick_hashes", "school"]
