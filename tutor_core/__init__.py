"""The tutor itself: courses, marking, the student model, planning and storage. It knows no channel."""
