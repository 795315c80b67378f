"""What the exhibit's records add up to: as figures, as text and as a page."""

from dimo.exhibit.report.figures import read_report
from dimo.exhibit.report.page import as_page


def report_page() -> str:
    """The user's records as one HTML page. It has one <style>, no script, and fetches nothing."""
    return as_page(read_report())
