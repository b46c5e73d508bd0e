# Tutorloop's part of the domain. Change the responses freely.
version: "3.1"

intents:
  - tutor_start
  - tutor_leave

entities:
  - tutor_button:
      influence_conversation: false

slots:
  # Set anew for each message, before any rule or story sees it.
  tutor_takes_this_message:
    type: bool
    influence_conversation: true
    mappings:
      - type: custom
        action: action_tutor_route
  # Empty outside a lesson. It holds no token.
  tutor_lesson:
    type: any
    influence_conversation: false
    mappings:
      - type: custom
        action: action_tutor_route

actions:
  - action_tutor
  - action_tutor_route

responses:
  utter_tutor_entered:
    - text: You're with the tutor now. Say "leave the tutor" to stop.
  utter_tutor_left:
    - text: You've left the tutor. Your place is saved.
  utter_tutor_not_in_lesson:
    - text: You aren't in a lesson just now.
  utter_tutor_sign_in:
    - text: I can't tell the tutor who you are. Sign in, or reload the page, and try again.
  utter_tutor_unavailable:
    - text: The tutor can't be reached just now. Nothing is lost, so send that again in a moment.
