version: "3.1"

rules:
  - rule: Start or resume the tutor
    steps:
      - intent: tutor_start
      - action: action_tutor
      - slot_was_set:
          - tutor_takes_this_message: null

  - rule: Leave the tutor
    steps:
      - intent: tutor_leave
      - action: action_tutor
      - slot_was_set:
          - tutor_takes_this_message: null

  # It names no intent, as your NLU cannot know what "B" or "0.2" means. Rasa prefers it for its conditions.
  - rule: Pass a message of the lesson to the tutor
    condition:
      - active_loop: null
      - slot_was_set:
          - tutor_takes_this_message: true
    steps:
      - action: action_listen
      - action: action_tutor
      - slot_was_set:
          - tutor_takes_this_message: null
