from tests.console.conftest import quick_hashes, school

__all__ = ["quick_hashes", "school"]
