"""Text, CSV and XLSX files as rows of cells, as the user sees them."""
