"""The wording of worksheets, keys, the teacher's table and Moodle questions."""
