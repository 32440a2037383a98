"""Reading a student's answers and marking them. Numbers and decisions; the wording is narration's."""
