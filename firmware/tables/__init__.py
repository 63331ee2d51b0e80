"""Tables as spreadsheets and people really write them: CSV, .xlsx and .ods, known by content."""
