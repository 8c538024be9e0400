"""Text, CSV, XLSX and DOCX files as rows of cells, as the user sees them."""
