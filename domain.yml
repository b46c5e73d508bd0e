version: "3.1"

intents:
  - answer
  - ask_question
  - next
  - practice
  - hint
  - example
  - puzzle
  - explain_again
  - prefer_format
  - set_style
  - give_up
  - why_wrong
  - skip
  - progress
  - plan
  - choose_topic
  - set_goal
  - test_me
  - stop_test
  - review
  - recommend
  - human
  - report
  - off_topic
  - greet
  - thanks
  - goodbye
  - affirm
  - deny
  - help
  - frustrated
  - nlu_fallback

# Losing these costs one "yes" or one bare topic name its context, and nothing else.
slots:
  awaiting:
    type: categorical
    values: [nothing, goal, topic, confirmation]
    initial_value: nothing
    mappings:
      - type: custom
  proposal:
    type: text
    influence_conversation: false
    mappings:
      - type: custom

actions:
  - action_answer
  - action_ask_question
  - action_next
  - action_practice
  - action_hint
  - action_example
  - action_puzzle
  - action_explain_again
  - action_prefer_format
  - action_set_style
  - action_give_up
  - action_why_wrong
  - action_skip
  - action_progress
  - action_plan
  - action_choose_topic
  - action_set_goal
  - action_test_me
  - action_stop_test
  - action_review
  - action_recommend
  - action_human
  - action_report
  - action_off_topic
  - action_greet
  - action_thanks
  - action_goodbye
  - action_affirm
  - action_deny
  - action_help
  - action_frustrated
  - action_nlu_fallback
  - action_accept_proposal

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
