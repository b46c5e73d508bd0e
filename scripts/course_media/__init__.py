"""The pictures and animations of the bundled statistics course. `python -m scripts.course_media` renders them."""
