# Model-written. Add the name of your course's subject, and remove whatever is close to an intent of yours.
version: "3.1"

nlu:
  - intent: tutor_start
    examples: |
      - tutor
      - tutor please
      - start the tutor
      - open the tutor
      - talk to the tutor
      - I need the tutor
      - can I use the tutor
      - back to the tutor
      - tutor me
      - teach me
      - start a lesson
      - begin my lesson
      - continue my lesson
      - resume the lesson
      - back to the lesson
      - I want to study
      - let's study
      - help me study
      - help me revise
      - I'd like to practise
      - quiz me

  - intent: tutor_leave
    examples: |
      - leave the tutor
      - exit the tutor
      - quit the tutor
      - stop the tutor
      - close the tutor
      - leave the lesson
      - stop the lesson
      - end the lesson
      - quit this lesson
      - stop tutoring
      - stop studying
      - I'm done studying
      - I want to stop the lesson
      - no more lessons for now
      - enough studying for today
      - get me out of the lesson
